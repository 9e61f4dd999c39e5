// Runs programs that are described as data on the npm package cdktf. program_test.go describes them.
// usage: node programs.js FILE      It prints, for each program, the message with which it failed, or "".
"use strict";
const fs = require("fs");
const cdktf = require("cdktf");
const constructs = require("constructs");

/**
 * @typedef {null | string | number | boolean | {
 *   call?: string, on?: Term, args?: Term[], step?: number, list?: Term[], map?: Record<string, Term>,
 *   struct?: string, join?: Term[], lazy?: Term, enum?: string}} Term
 * @typedef {{steps: Term[], env?: Record<string, string>}} Program
 */

/** @typedef {import("constructs").Construct} Scope */

/** What the programs define for themselves. program_test.go has the same in Go. */
const own = {
  Resource: class extends cdktf.TerraformResource {
    /** @param {Scope} scope @param {string} id @param {cdktf.TerraformResourceConfig} config @param {object} attributes */
    constructor(scope, id, config, attributes) {
      super(scope, id, config);
      this.synthesizeAttributes = () => copy(attributes);
    }
  },
  Provider: class extends cdktf.TerraformProvider {
    /** @param {Scope} scope @param {string} id @param {cdktf.TerraformProviderConfig} config @param {{alias?: string}} attributes */
    constructor(scope, id, config, attributes) {
      super(scope, id, config);
      this.synthesizeAttributes = () => copy(attributes);
      Object.defineProperty(this, "alias", { value: attributes.alias });
    }
  },
  Stamp: class {
    /** @param {string} path */
    constructor(path) {
      let seen = 0;
      /** @param {import("constructs").IConstruct} node */
      this.visit = (node) => {
        seen++;
        if (cdktf.TerraformResource.isTerraformResource(node)) node.addOverride(path, seen);
      };
    }
  },
};

/**
 * Gives a fresh tree, as a subclass in Go does through jsii.
 * @param {any} value
 * @returns {any}
 */
function copy(value) {
  if (Array.isArray(value)) return value.map(copy);
  return value?.constructor === Object ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item)])) : value;
}

/** @type {Record<string, any>} */
const classes = { ...constructs, ...cdktf, ...own };

/** @param {string} name as Go has it */
const member = (name) => (/^[A-Z_]+$/.test(name) ? name : name[0].toLowerCase() + name.slice(1));

/**
 * @param {any} target
 * @param {string} name
 * @param {unknown[]} args
 */
function use(target, name, args) {
  const value = target[member(name)];
  if (typeof value === "function") return value.apply(target, args);
  if (name.startsWith("Set")) return void (target[member(name.slice(3))] = args[0]);
  if (args.length) throw new Error("there is no method " + name);
  return value;
}

/**
 * @param {Term} term
 * @param {unknown[]} results
 * @returns {any}
 */
function evaluate(term, results) {
  if (term === null || typeof term !== "object") return term ?? undefined;
  const all = (/** @type {Term[]} */ terms = []) => terms.map((item) => evaluate(item, results));
  if (term.step !== undefined) return results[term.step];
  if (term.list) return all(term.list);
  if (term.join) return all(term.join).join("");
  if (term.enum) return cdktf.AssetType[/** @type {keyof cdktf.AssetType & "FILE"} */ (term.enum)];
  if (term.map) return Object.fromEntries(Object.entries(term.map).map(([key, item]) => [term.struct ? member(key) : key, evaluate(item, results)]));
  if (!term.call) {
    const value = evaluate(term.lazy ?? null, results);
    return { produce: () => copy(value) };
  }
  if (term.on) return use(evaluate(term.on, results), term.call, all(term.args));
  const [className, ...name] = term.call.split("_");
  return name.length ? use(classes[className], name.join("_"), all(term.args)) : new classes[className.slice("New".length)](...all(term.args));
}

/** @param {Program} program */
function run({ steps, env = {} }) {
  Object.assign(process.env, env);
  try {
    /** @type {unknown[]} */
    const results = [];
    for (const step of steps) results.push(evaluate(step, results));
    return "";
  } catch (error) {
    return String(error);
  } finally {
    for (const name in env) delete process.env[name];
  }
}

console.warn = () => {}; // cdktf warns of "${" in a function's string, which the programs have on purpose.
process.stdout.write(JSON.stringify(JSON.parse(fs.readFileSync(process.argv[2], "utf8")).map(run)));
