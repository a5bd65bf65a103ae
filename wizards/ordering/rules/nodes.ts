// What the rules ask of any block in the graph.

import { type GraphNode, type ModuleInstance, nodeOf, type Related, type Scope } from "../../../source/sdk/rules.ts";
import { headerOf } from "../../shared/settings.ts";

export function resourceNodesOf(instance: ModuleInstance): GraphNode[] {
  const declarations = instance.module.repeatable.filter(({ block }) => block.type !== "module");
  return declarations.map((declaration) => nodeOf(instance, declaration));
}

export function typeOfNode({ declaration: { block } }: GraphNode): string {
  return block.type === "module" ? "module" : `${block.type === "data" ? "data." : ""}${block.labels[0]}`;
}

export function scopeOf({ instance, declaration }: GraphNode): Scope | undefined {
  return instance.repetition(declaration).copies[0]?.scope;
}

export function nameOf({ declaration }: GraphNode): string {
  return `\`${declaration.address}\``;
}

export function relatedAt({ declaration }: GraphNode, text: string): Related {
  return { place: headerOf(declaration), text };
}
