// What a reference to a resource, a data source or a module call gives.

import { once } from "../../base/remembering.ts";
import { whenKnown } from "../../repository/evaluation/computed.ts";
import type { Copy } from "../../repository/evaluation/repetition.ts";
import { blocksOfKind, type Declaration } from "../../repository/module.ts";
import { argumentTableOf } from "../../repository/schemas/arguments.ts";
import { type Awaited, awaitedBy, surestOf } from "../../repository/values/awaited.ts";
import { editsAt } from "../../repository/values/file-functions.ts";
import { symbolic, withTerms } from "../../repository/values/terms.ts";
import {
  known,
  type Lazy,
  list,
  type Mapping,
  mapping,
  NULL,
  OPAQUE,
  type Value,
} from "../../repository/values/value.ts";
import { configurationValue, isNestedBlock } from "./configuration.ts";
import { providerUsedBy, whereProviderWorks } from "./providers.ts";

/** An attribute that the code does not set, by its path within the object: `root_block_device.0.volume_id`. */
type Unset = (path: string) => Value;

/** `whole` is asked for only where the object itself is compared. Its first part says which object it is. */
function lazyObject(get: (name: string) => Value, whole: () => Value[], isAnyCopy: boolean = false): Lazy {
  const parts = once(whole);
  const values = new Map<string, Value>();
  return {
    kind: "lazy",
    get: (name) => values.get(name) ?? values.set(name, get(name)).get(name) ?? OPAQUE,
    term: {
      operation: "object",
      isAnyCopy,
      get parts() {
        return parts();
      },
    },
  };
}

function attributeIn(settings: Mapping, name: string, unset: Unset): Value {
  const value = settings.entries.get(name);
  if (value?.kind !== "list" || !value.items.some(isNestedBlock)) return value ?? unset(name);
  const nested = (block: Value, at: number): Value =>
    lazyObject(
      (inner) => attributeIn(block as Mapping, inner, (path) => unset(`${name}.${at}.${path}`)),
      () => [unset(`${name}.${at}`), block],
    );
  return list(value.items.map(nested));
}

/** The attribute that the provider gave an object which exists. */
export function existingAttribute(address: string, path: string): Value {
  return symbolic(`attribute ${path}`, [known(address)], { label: `${address}.${path}` });
}

/** The attribute of an object that the apply creates or replaces. `earlier` gives those of the one that it replaces. */
export function newAttribute(type: string, path: string, awaits: Awaited, earlier: Unset | undefined): Value {
  const plain = path.replace(/\.\d+/g, "");
  const timing = whenKnown(type, plain);
  const label = `${awaits.address}.${path}`;
  if (timing !== "planned")
    return symbolic(`new ${label}`, [], {
      label,
      awaits: { ...awaits, isSure: awaits.isSure && timing === "unknown" },
    });
  const isWorkedOut =
    argumentTableOf("resource", type)?.at(plain)?.isComputed && !/^(region|project|zone)$/.test(plain);
  return earlier && !isWorkedOut ? earlier(path) : symbolic(`new ${label}`, [], { label });
}

/** Attributes that say which state of an object this is, and so change with any update. */
export function isRenewedByUpdate(path: string): boolean {
  return /^((latest|default|current)_version\w*|version(_id)?|qualified_(invoke_)?arn|revision|etag|last_modified|updated_at|source_code_size|code_sha256|(effective|terraform)_labels|tags_all|metadata)$/.test(
    path,
  );
}

/** `settings` and `unset` are asked for only when an attribute is read. */
export function resourceObject({ key }: Copy, settings: () => Mapping, unset: Unset): Lazy {
  return lazyObject(
    (name) => attributeIn(settings(), name, unset),
    () => [unset("id"), settings()],
    key === null,
  );
}

/** What these read from the disk is part of their result. */
const NAMES_PATH = /^(source_dir|source_file|filename|program|working_dir)$/;

/** A data source gives the same for the same arguments and provider. `deferral` says why it is read only during the apply. */
export function dataObject(declaration: Declaration, copy: Copy, deferral: () => Awaited | undefined): Lazy {
  const address = copy.scope.instance.prefix + declaration.address;
  const settings = (): Mapping => configurationValue(declaration, copy);
  const result = once(() => {
    const paths = [...settings().entries].flatMap(([name, value]) =>
      NAMES_PATH.test(name) ? value : (name === "config" && value.kind === "map" && value.entries.get("path")) || [],
    );
    const files = paths
      .flatMap((one) => (one.kind === "list" ? one.items : one))
      .map((one) => editsAt(one, copy.scope));
    const isLocal = /^(aws_iam_policy_document|(archive|template|local|cloudinit|external)(_|$))/.test(
      declaration.type,
    );
    const where = isLocal ? NULL : whereProviderWorks(providerUsedBy(declaration, copy));
    const waits = declaration.kind === "data" ? surestOf([deferral(), awaitedBy(settings())]) : undefined;
    const awaits = waits && { ...waits, via: address };
    const read = symbolic(`${declaration.kind} ${declaration.type}`, [settings(), where, ...files]);
    return { awaits, value: awaits ? symbolic("read later", [read], { awaits }) : read };
  });
  const unset = (path: string): Value => {
    const { value, awaits } = result();
    const isPolicy = declaration.type === "aws_iam_policy_document" && /^(minified_)?json$/.test(path);
    const label = `${address}.${path}`;
    // A policy document is its arguments in other words, so the two are compared statement by statement.
    if (isPolicy && !awaits) return symbolic("jsonencode", [settings()], { label });
    return { ...symbolic("index", [value, known(path)], { label }), marks: undefined };
  };
  return resourceObject(copy, settings, unset);
}

/** A call whose code is here. */
export function moduleObject(call: Declaration, copy: Copy): Lazy {
  const child = once(() => copy.scope.instance.child(call, copy));
  const output = (name: string): Value =>
    withTerms(child()?.valueOf(`output.${name}`) ?? OPAQUE, () => ({ operation: `output ${name}`, parts: [] }));
  const outputs = (): Mapping => {
    const module = child()?.module;
    return mapping((module ? blocksOfKind(module, "output") : []).map(({ name }) => [name, output(name)]));
  };
  return lazyObject(output, () => [NULL, outputs()], copy.key === null);
}

/** A call whose code is not here. `output` stands for what it returns. */
export function unseenModuleObject({ key }: Copy, output: Unset): Lazy {
  return lazyObject(output, () => [output("*")], key === null);
}
