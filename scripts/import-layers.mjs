// An ESLint rule that holds the table of who may import what. It resolves each path, so nesting cannot hide an import.
import { dirname, relative, resolve, sep } from "node:path";

const within = (path, layer) => path === layer || path.startsWith(`${layer}/`);

export const importLayers = {
  meta: {
    type: "problem",
    schema: [{ type: "object" }],
    messages: {
      layer: "{{layer}} may not import {{target}}. See the table in eslint.config.js.",
      owner: "Only {{owner}} may use {{name}}.",
      unlisted: "Add this file's folder to the table in eslint.config.js.",
    },
  },

  create(context) {
    const { root, layers, owners, open } = context.options[0];
    const fromRoot = (path) =>
      relative(root, path)
        .replaceAll(sep, "/")
        .replace(/\.[jt]s$/, "");
    const file = fromRoot(context.filename);
    const layer = Object.keys(layers).find((name) => within(file, name));
    if (!layer) return { Program: (node) => context.report({ node, messageId: "unlisted" }) };
    const { imports = [], types = [] } = layers[layer];

    function checkPackage(node) {
      const name = Object.keys(owners).find((owned) => within(String(node?.value), owned));
      if (name && !within(file, owners[name])) {
        context.report({ node, messageId: "owner", data: { name, owner: owners[name] } });
      }
    }

    function checkImport({ source, importKind, exportKind }) {
      if (typeof source?.value !== "string") return;
      if (!source.value.startsWith(".")) return checkPackage(source);
      const target = fromRoot(resolve(dirname(context.filename), source.value));
      const allowed = [layer, ...open, ...imports, ...(importKind === "type" || exportKind === "type" ? types : [])];
      if (!allowed.some((name) => within(target, name))) {
        context.report({ node: source, messageId: "layer", data: { layer, target } });
      }
    }

    return {
      "ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration": checkImport,
      "CallExpression[callee.name='require'], CallExpression[callee.callee.name='createRequire']": (call) =>
        checkPackage(call.arguments[0]),
    };
  },
};
