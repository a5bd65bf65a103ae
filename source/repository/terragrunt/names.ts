// What `include`, `dependency`, `feature` and `values` stand for, and a whole file as a value.

import { dirname, join } from "node:path";
import { ModuleInstance } from "../evaluation/instance.ts";
import { assembleModule } from "../module.ts";
import type { SourceFile } from "../source-file.ts";
import type { Written } from "../tracing/definitions.ts";
import { evaluate } from "../values/evaluate.ts";
import { DEFAULTED, exactIf, withMarks } from "../values/marks.ts";
import { attributeOf } from "../values/operators.ts";
import { FAILED, known, type Mapping, mapping, NULL, OPAQUE, truthOf, type Value } from "../values/value.ts";
import type { Config, Include } from "./config.ts";
import { Inputs } from "./inputs.ts";
import type { ConfigBlock } from "./section.ts";
import { throughJson, unknownAt } from "./values.ts";

const VALUES_FILE = "terragrunt.values.hcl";

function objectOf(
  entries: Iterable<readonly [string, Value]>,
  written?: Iterable<readonly [string, Written]>,
): Mapping {
  return { ...mapping(entries, "structural"), written: written && new Map(written) };
}

/** The arguments of a file of values. */
export function valuesIn(file: SourceFile, { reading }: Config): Value {
  reading.files.add(file);
  const { sources } = reading.shared.repository;
  const scope = new ModuleInstance(assembleModule(dirname(file.path), []), { sources }).scope(file);
  const { arguments: all, faults } = file.parse();
  const object = objectOf(
    all.map(({ name, value }) => [name, throughJson(evaluate(value, scope))]),
    all.map(({ name, value }) => [name, { expression: value, scope }]),
  );
  return faults.length === 0 ? object : OPAQUE;
}

function localsOf({ scope }: Config): Mapping {
  const locals = [...scope.instance.module.locals];
  return objectOf(
    locals.map(([name]) => [name, scope.instance.valueOf(`local.${name}`)]),
    locals.map(([name, { argument }]) => [name, { expression: argument.value, scope }]),
  );
}

/** Never `mock_outputs`, which only stand in until the other unit is applied. */
function dependencyOf({ label, place, get }: ConfigBlock): Value {
  const text = `It is an output of the dependency \`${label}\`. Terragrunt reads it from the state of that unit.`;
  const outputs = unknownAt(place, text);
  return {
    kind: "lazy",
    term: { operation: "dependency", parts: [get("config_path")?.value ?? known(label)], label: `dependency.${label}` },
    get: (name) => (name === "outputs" ? outputs : name === "config_path" && get(name)?.value) || OPAQUE,
  };
}

function featureOf({ place, label, get }: ConfigBlock): Value {
  const given = get("default")?.value ?? unknownAt(place, `The feature \`${label}\` is set when Terragrunt is run.`);
  return { kind: "lazy", get: (name) => (name === "value" ? withMarks(given, DEFAULTED) : OPAQUE) };
}

/** `defaults` has the fields that are read, with what each is when it is not set. */
function fieldsOf({ get }: ConfigBlock, defaults: Readonly<Record<string, Value>>, others: readonly string[]): Value {
  return objectOf([
    ...Object.entries(defaults).map(([name, unset]) => [name, throughJson(get(name)?.value ?? unset)] as const),
    ...others.map((name) => [name, OPAQUE] as const),
  ]);
}

/** Terragrunt's releases differ on which of these a file has as a value when it does not set them. */
const OTHER_KEYS = [
  ...["terraform_binary", "terraform_version_constraint", "terragrunt_version_constraint", "download_dir"],
  ...["iam_role", "iam_assume_role_session_name", "iam_assume_role_duration", "iam_web_identity_token"],
  ...["skip", "prevent_destroy", "retryable_errors", "retry_max_attempts", "retry_sleep_interval_sec"],
  ...["terraform", "remote_state", "dependencies", "dependency", "generate", "feature", "exclude", "errors"],
  ...["engine", "catalog"],
];
const GENERATE_FIELDS = ["comment_prefix", "disable_signature", "if_disabled", "hcl_fmt"];

/** What `read_terragrunt_config` and an exposed include give. */
export function configValue(config: Config): Value {
  if (config.path.endsWith(VALUES_FILE)) return valuesIn(config.file, config);
  if (config.path.endsWith(".stack.hcl")) return OPAQUE;
  if (!config.isWhole) return unknownAt(config.file.place({ start: 0, end: 0 }), "This file is not valid HCL.");
  const entries = new Map<string, Value>(OTHER_KEYS.map((name) => [name, config.setting(name)?.value ?? OPAQUE]));
  const labelled = (type: string, toValue: (section: ConfigBlock) => Value): void => {
    const sections = config.merged(type);
    if (sections.length > 0) entries.set(type, objectOf(sections.map((one) => [one.label, toValue(one)])));
  };
  labelled("dependency", dependencyOf);
  labelled("generate", (section) =>
    fieldsOf(section, { path: NULL, if_exists: OPAQUE, contents: NULL, disable: known(false) }, GENERATE_FIELDS),
  );
  const isSeen = config.layers.every((layer) => layer.config?.isWhole);
  for (const { get } of isSeen ? config.merged("terraform") : [])
    entries.set("terraform", {
      kind: "lazy",
      get: (name) => (name === "source" ? (get(name)?.value ?? NULL) : OPAQUE),
    });
  for (const section of isSeen ? config.merged("remote_state") : [])
    entries.set(
      "remote_state",
      fieldsOf(section, { backend: NULL, config: OPAQUE }, [
        "generate",
        "disable_init",
        "disable_dependency_optimization",
        "encryption",
      ]),
    );
  const locals = localsOf(config);
  entries.set("locals", locals.entries.size > 0 ? throughJson(locals) : NULL);
  const inputs = new Inputs(config);
  const given = inputs.names.flatMap((name) => {
    const input = inputs.get(name);
    return input ? { name, input } : [];
  });
  const object = objectOf(
    given.map(({ name, input }) => [name, input.value()]),
    given.flatMap(({ name, input }) => (input.written ? [[name, input.written] as const] : [])),
  );
  const [written] = inputs.written;
  entries.set("inputs", inputs.open?.value() ?? (written ? object : NULL));
  return objectOf(entries, written && [["inputs", written]]);
}

const exposedValues = new WeakMap<Include, Value>();

function exposed(include: Include): Value {
  const { section, config, marks } = include;
  if (truthOf(section.get("expose")?.value ?? NULL) !== true) return section.get("expose") ? OPAQUE : FAILED;
  if (!config) return unknownAt(section.place, "It comes from an included file that could not be read.");
  const value = exposedValues.get(include) ?? withMarks(configValue(config), marks);
  exposedValues.set(include, value);
  return value;
}

/** From the `terragrunt.values.hcl` beside the file itself. One that is included or read does not get the unit's. */
function valuesOf(config: Config): Value {
  const { reading, includedBy, path } = config;
  const { list, sources } = reading.shared.repository;
  if (list(dirname(path)).files.includes(VALUES_FILE)) {
    const file = sources.open(join(dirname(path), VALUES_FILE));
    return typeof file === "string" ? OPAQUE : valuesIn(file, config);
  }
  if (includedBy || reading.reader) return FAILED;
  const text = `It comes from ${VALUES_FILE}, which \`terragrunt stack generate\` writes beside the unit.`;
  return unknownAt(config.file.place({ start: 0, end: 0 }), text);
}

/** Only some releases let a file use, or add to, the features of the files that it includes. */
function featuresOf(config: Config, name: string | undefined): Value {
  const own = config.sections("feature");
  const toValue = (block: ConfigBlock): Value => {
    const isOwn = own.some(({ label }) => label === block.label);
    const isMerged = block.get("default")?.value.kind !== "known" && config.layers.some(({ isDeep }) => isDeep);
    return exactIf(isOwn && !isMerged, featureOf(block));
  };
  return memberOf(config.merged("feature"), toValue, name);
}

function memberOf(sections: readonly ConfigBlock[], toValue: (section: ConfigBlock) => Value, name?: string): Value {
  if (name === undefined) return objectOf(sections.map((section) => [section.label, toValue(section)]));
  const section = sections.find(({ label }) => label === name);
  return section ? toValue(section) : OPAQUE;
}

/** `root.name`, or `root` by itself. Undefined leaves it to the evaluator. */
export function valueOfName(root: string, name: string | undefined, config: Config): Value | undefined {
  const member = (value: Value): Value => (name === undefined ? value : attributeOf(value, name));
  const unit = config.includedBy ?? config;
  switch (root) {
    case "local":
      if (name === undefined) return localsOf(config);
      return config.scope.instance.module.locals.has(name) ? undefined : FAILED;
    case "values":
      return member(valuesOf(config));
    case "dependency":
      return memberOf([...unit.merged(root), ...config.sections(root)], dependencyOf, name);
    case "feature":
      return featuresOf(config, name);
    case "include": {
      const { includes } = config;
      const [first] = includes;
      if (first?.section.label === "" && includes.length === 1) return member(exposed(first));
      if (name === undefined) return objectOf(includes.map((one) => [one.section.label, exposed(one)]));
      const include = includes.find(({ section }) => section.label === name);
      return include ? exposed(include) : OPAQUE;
    }
    default:
      // Terragrunt has no `var`, `path` or `inputs`, and real code leans on that in `try`.
      return FAILED;
  }
}
