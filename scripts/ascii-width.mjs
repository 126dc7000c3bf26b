// Stands in for string-width in the bundle of yargs. That package spends longer on its Unicode tables than the rest of
// the command line takes to load, and yargs measures only our help text, which is plain ASCII.
export default function stringWidth(text) {
  return text.length;
}
