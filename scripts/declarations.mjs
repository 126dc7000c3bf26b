// Writes the declarations that the package's entry leads to. The compiler alone would infer those of every module,
// which takes longer than all the rest of the build.
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";

const ts = createRequire(import.meta.url)("typescript");

const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
const pending = new Set([resolve("src/index.ts")]);
const program = ts.createProgram([...pending], {
  ...options,
  noCheck: true,
  stripInternal: true,
  emitDeclarationOnly: true,
});

for (const source of pending) {
  const { emitSkipped } = program.emit(program.getSourceFile(source), (file, text) => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
    for (const { fileName } of ts.preProcessFile(text).importedFiles) {
      if (fileName.startsWith(".")) pending.add(resolve(dirname(source), fileName.replace(/\.js$/, ".ts")));
    }
  });
  if (emitSkipped) throw new Error(`${source} has no declarations. Run npm run typecheck.`);
}
