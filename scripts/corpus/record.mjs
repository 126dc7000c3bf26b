const COVERAGE = ["prompts", "routers", "builders"];

/** What is kept of a report: places and counts, and none of the repository's text. */
export function recordOf({ findings, summary }) {
  return {
    counts: Object.fromEntries([...COVERAGE, "gaps"].map((name) => [name, summary[name]])),
    findings: findings.map(({ severity, rule, path, line }) => `${severity} ${rule} ${path}:${line}`).sort(),
  };
}

/** Two findings may share a line, so each one cancels only one of the others. */
function without(items, others) {
  const left = [...others];
  return items.filter((item) => !left.includes(item) || !left.splice(left.indexOf(item), 1));
}

/** The ways in which a run is not as recorded. Going blind is one; seeing more, with the same findings, is not. */
export function regressions(recorded, current) {
  const change = (name) => `${name}: ${recorded.counts[name]} -> ${current.counts[name]}`;
  return [
    ...without(current.findings, recorded.findings).map((finding) => `new   ${finding}`),
    ...without(recorded.findings, current.findings).map((finding) => `lost  ${finding}`),
    ...COVERAGE.filter((name) => current.counts[name] < recorded.counts[name]).map((name) => `fewer ${change(name)}`),
    ...(current.counts.gaps > recorded.counts.gaps ? [`more  ${change("gaps")}`] : []),
  ];
}
