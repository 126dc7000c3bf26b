// https://lodash.com/docs, https://es-toolkit.dev/reference/array/compact.html

/** Packages whose list functions follow Lodash's names, also as `package/name` or `package.name`. */
export const LIST_PACKAGES = ["lodash", "lodash-es", "es-toolkit", "es-toolkit/compat", "es-toolkit/array"];
