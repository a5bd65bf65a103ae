import { error, type Problem } from "../base/problem.ts";
import { quoted } from "../base/text/words.ts";
import type { Answers, Groups, Reference } from "./answer.ts";
import { type Approach, approachQuestion, type Recommend } from "./approach.ts";
import { aliasQuestion } from "./provider-alias.ts";
import type {
  Common,
  ConfirmSpec,
  Dynamic,
  GroupSpec,
  Items,
  MultiSelectSpec,
  NumberSpec,
  Question,
  Referent,
  ScriptSpec,
  SelectSpec,
  TextSpec,
} from "./question.ts";
import { STYLE_QUESTION, type Style } from "./style.ts";

type With<A, K extends string, V> = Questions<A & { readonly [key in K]: V }>;
type List = readonly string[];

const RUN_NAME = /^[a-z](?:-?[a-z0-9]){0,23}$/;
const LONGEST_NAME = 24;

function checkName(name: string): Problem[] {
  if (RUN_NAME.test(name) && name.length <= LONGEST_NAME) return [];
  return [
    error(
      `${quoted(name)} cannot be used in the names of files and cloud resources. Use up to ${LONGEST_NAME} lower-case letters, digits and single hyphens, starting with a letter.`,
    ),
  ];
}

/**
 * A scenario's questions, in the order they are asked. Each call adds its answer to the type `A`, so a
 * question's functions see exactly the answers before it, and the generator sees them all.
 */
export class Questions<A = Record<never, never>> {
  constructor(
    readonly all: readonly Question[] = [],
    readonly approaches: readonly Approach<Answers>[] = [],
  ) {}

  private add<K extends string, V>(kind: Question["kind"], key: K, spec: object): With<A, K, V> {
    return new Questions([...this.all, { ...spec, kind, key } as unknown as Question], this.approaches);
  }

  select<K extends string, const V extends string>(key: K, spec: SelectSpec<A, V>): With<A, K, V> {
    return this.add("select", key, spec);
  }

  multiSelect<K extends string, const V extends string>(key: K, spec: MultiSelectSpec<A, V>): With<A, K, readonly V[]> {
    return this.add("multi-select", key, spec);
  }

  confirm<K extends string>(key: K, spec: ConfirmSpec<A>): With<A, K, boolean> {
    return this.add("confirm", key, spec);
  }

  /** A whole number. */
  number<K extends string>(key: K, spec: NumberSpec<A>): With<A, K, number> {
    return this.add("number", key, spec);
  }

  text<K extends string>(key: K, spec: TextSpec<A>): With<A, K, string> {
    return this.add("text", key, spec);
  }

  textOrReference<K extends string>(
    key: K,
    spec: TextSpec<A, string | Reference> & { readonly refersTo: Referent },
  ): With<A, K, string | Reference> {
    return this.add("text", key, spec);
  }

  list<K extends string>(key: K, spec: Common<A, List> & Items<A>): With<A, K, List> {
    return this.add("list", key, spec);
  }

  listOrReference<K extends string>(
    key: K,
    spec: Common<A, List | Reference> & Items<A> & { readonly refersTo: Referent },
  ): With<A, K, List | Reference> {
    return this.add("list", key, spec);
  }

  group<K extends string>(key: K, spec: GroupSpec<A>): With<A, K, Groups> {
    return this.add("group", key, spec);
  }

  script<K extends string>(key: K, spec: ScriptSpec<A>): With<A, K, string> {
    return this.add("script", key, spec);
  }

  /** Comes after the one to three questions about the person's situation, from which `recommend` works. */
  approach<const Id extends string>(
    approaches: readonly Approach<A, Id>[],
    recommend: Recommend<A, NoInfer<Id>>,
  ): With<A, "approach", Id> {
    const { all } = this.select("approach", approachQuestion(approaches, recommend));
    return new Questions(all, approaches as unknown as readonly Approach<Answers>[]);
  }

  /** Comes right after `approach`. */
  style(): With<A, "style", Style> {
    return this.select("style", STYLE_QUESTION);
  }

  /** Asked in a module that has aliases of this provider. The fitting writes the `provider` arguments. */
  providerAlias(provider: Dynamic<A, string | undefined>): With<A, "provider", string> {
    return this.select("provider", aliasQuestion(provider));
  }

  name(fallback: Dynamic<A, string>): With<A, "name", string> {
    return this.text("name", {
      title: "What should this be called?",
      label: "Name",
      why: "The name of every cloud resource starts with this name. It also keeps these files apart from others that a wizard wrote in the same folder.",
      hint: "Lower-case letters, digits and hyphens.",
      default: fallback,
      check: checkName,
    });
  }
}

export type AnswersOf<Q> = Q extends Questions<infer A> ? A : never;
