import type { Reference, Style } from "../../source/sdk/wizard.ts";
import type { Cloud } from "../shared/readme.ts";

export type TargetId = "aws-instance" | "aws-launch-template" | "azure-vm" | "google-instance" | "generic";
export type ApproachId = "file" | "heredoc" | "header" | "templatefile" | "base64" | "cloud-init";

/** The answers from which an approach is recommended. */
export interface Situation {
  readonly script: string;
  /** Each is `NAME` or `NAME=EXPRESSION`. */
  readonly terraform_values: readonly string[];
  readonly target: TargetId;
}

export interface Answers extends Situation {
  readonly approach: ApproachId;
  readonly style: Style;
  readonly provider: string;
  readonly linux: "amazon-linux" | "ubuntu";
  readonly subnet_id: string | Reference;
  readonly azure_subnet_id: string | Reference;
  readonly google_subnetwork: string | Reference;
  readonly region: string;
  readonly location: string;
  readonly zone: string;
  readonly name: string;
}

export function onAws({ target }: Pick<Situation, "target">): boolean {
  return target.startsWith("aws-");
}

const CLOUDS = { aws: ["aws", "aws"], azure: ["azure", "azurerm"], google: ["google", "google"] } as const;

export function cloudOf({ target }: Pick<Situation, "target">): readonly [cloud?: Cloud, provider?: string] {
  return target === "generic" ? [] : CLOUDS[target.split("-")[0] as Cloud];
}
