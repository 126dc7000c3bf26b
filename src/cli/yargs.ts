// The build replaces this file with a bundle, because yargs as separate modules takes as long to load as Node to start.
export { default as yargs } from "yargs";
