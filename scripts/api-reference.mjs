// Reads the model API's names and documentation from its source, for the editor's completion.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { typescriptLanguage } from "@codemirror/lang-javascript";
import { root } from "./tools.mjs";

/** @typedef {import("@lezer/common").SyntaxNode} SyntaxNode */
/** @typedef {import("../web/editor/reference.js").Member} Member */

const MODEL_FILES = ["main", "patch", "turtle", "store", "math", "project"];
/** The parts of a Project that the engine declares. */
const ENGINE_TYPES = ["Cell", "Agent", "Paint"];
const HOLDERS = ["ClassDeclaration", "InterfaceDeclaration", "TypeAliasDeclaration"];
const MEMBERS = [
  "MethodDeclaration",
  "PropertyDeclaration",
  "MethodType",
  "PropertyType",
  "Property",
];

/** One TypeScript file. */
class Source {
  /** @param {string} text */
  constructor(text) {
    // The parser does not know a class's optional methods.
    this.text = text.replace(/^( +\w+)\?\(/gm, "$1(");
    this.top = typescriptLanguage.parser.parse(this.text).topNode;
  }

  /** @param {SyntaxNode | null} node */
  textOf(node) {
    return node ? this.text.slice(node.from, node.to) : "";
  }

  /**
   * The documentation comment before a node.
   * @param {SyntaxNode} node
   */
  commentOn(node) {
    const before = this.text.slice(0, node.from).trimEnd();
    if (!before.endsWith("*/")) return "";
    return before
      .slice(before.lastIndexOf("/**") + 3, -2)
      .replace(/^ *\* ?/gm, "")
      .trim();
  }

  /**
   * @param {SyntaxNode} node
   * @returns {Member}
   */
  describe(node, name = this.textOf(node.getChild("PropertyDefinition"))) {
    const callable = node.getChild("ArrowFunction") ?? node;
    const isAccessor = node.getChild("get") ?? node.getChild("set");
    const parameters = isAccessor ? null : callable.getChild("ParamList");
    const names = parameters?.getChildren("VariableDefinition").map((own) => this.textOf(own));
    const [summary] = this.commentOn(node).split("\n\n");
    return {
      name,
      signature: names && `(${names.join(", ")})`,
      about: summary
        .replace(/\{@link (.+?)\}/g, "$1")
        .replace(/`/g, "")
        .replace(/\s+/g, " "),
      type: this.textOf(callable.getChild("TypeAnnotation")),
    };
  }

  /**
   * The public members of a class, a type or an object.
   * @param {SyntaxNode} node
   * @returns {Member[]}
   */
  membersIn(node) {
    if (node.name === "TypeParamList") return [];
    if (!MEMBERS.includes(node.name) || node.getChild("Spread")) {
      return childrenOf(node).flatMap((own) => this.membersIn(own));
    }
    const member = this.describe(node);
    const isPublic =
      /^(?!constructor$)[a-z]/i.test(member.name) && !member.about?.includes("@internal");
    return isPublic && !node.getChild("Privacy") && !node.getChild("static") ? [member] : [];
  }

  /** What the file declares at its top level. */
  declarations() {
    return childrenOf(this.top).flatMap((statement) => {
      const node = (statement.name === "ExportDeclaration" && statement.lastChild) || statement;
      const name = this.textOf(
        node.getChild("VariableDefinition") ?? node.getChild("TypeDefinition"),
      );
      const isWanted = HOLDERS.includes(node.name) || ["math", "PORTABLE"].includes(name);
      if (!isWanted) return [];
      const isValue = node !== statement && node.getChild("VariableDefinition") !== null;
      return { name, isValue, self: this.describe(statement, name), members: this.membersIn(node) };
    });
  }
}

/** @param {SyntaxNode} node */
function childrenOf(node) {
  const children = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** @param {string} path */
async function declarationsIn(path) {
  return new Source(await readFile(join(root, "web", path), "utf8")).declarations();
}

/**
 * Members by the class, type or object that has them. `formicary` lists the exports.
 * @returns {Promise<Record<string, Member[]>>}
 */
export async function apiReference() {
  const inModel = await Promise.all(MODEL_FILES.map((name) => declarationsIn(`model/${name}.ts`)));
  const inEngine = await declarationsIn("protocol/generated.ts");
  const all = [...inModel.flat(), ...inEngine.filter(({ name }) => ENGINE_TYPES.includes(name))];
  const { PORTABLE, ...reference } = Object.fromEntries(all.map((own) => [own.name, own.members]));
  return {
    ...reference,
    math: [...PORTABLE, ...reference.math],
    formicary: all.filter(({ isValue }) => isValue).map(({ self }) => self),
  };
}
