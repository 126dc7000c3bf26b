// https://nodejs.org/api/path.html

/** The ways to Node's `path`, and the packages that copy it. */
export const PATH_MODULES = ["path", "path/posix", "path.posix", "pathe", "upath", "zx.path", "@std/path"];
