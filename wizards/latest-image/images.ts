import { evaluate, textOf, textsOf } from "../../source/sdk/rules.ts";
import { blocksOf, expressionOf } from "../../source/sdk/syntax.ts";
import { hasValueAt, type LiveBlock, truthAt, valueAt } from "../shared/settings.ts";

export interface ImageUser {
  readonly noun: "machine" | "disk";
  /** The arguments that take an image or a snapshot. A change to each forces a replacement. */
  readonly paths: readonly string[];
}

const AZURE_MACHINE: ImageUser = { noun: "machine", paths: ["source_image_id", "source_image_reference.version"] };
const GOOGLE_MACHINE: ImageUser = {
  noun: "machine",
  paths: ["boot_disk.initialize_params.image", "boot_disk.initialize_params.snapshot"],
};
const GOOGLE_DISK: ImageUser = { noun: "disk", paths: ["image", "snapshot"] };

export const IMAGE_USERS: ReadonlyMap<string, ImageUser> = new Map<string, ImageUser>([
  ["aws_instance", { noun: "machine", paths: ["ami", "ebs_block_device.snapshot_id"] }],
  ["aws_spot_instance_request", { noun: "machine", paths: ["ami"] }],
  ["aws_ebs_volume", { noun: "disk", paths: ["snapshot_id"] }],
  ["azurerm_linux_virtual_machine", AZURE_MACHINE],
  ["azurerm_windows_virtual_machine", AZURE_MACHINE],
  [
    "azurerm_virtual_machine",
    { noun: "machine", paths: ["storage_image_reference.id", "storage_image_reference.version"] },
  ],
  ["azurerm_managed_disk", { noun: "disk", paths: ["image_reference_id", "gallery_image_reference_id"] }],
  ["google_compute_instance", GOOGLE_MACHINE],
  ["google_compute_instance_from_template", GOOGLE_MACHINE],
  ["google_compute_disk", GOOGLE_DISK],
  ["google_compute_region_disk", GOOGLE_DISK],
]);

export interface ImageLookUp {
  readonly finds: "image" | "snapshot";
  /** The attributes that differ from one image to the next. */
  readonly attributes: RegExp;
  /** The argument that asks for the newest one, if it does. An empty name stands for the whole block. */
  readonly newest: (lookUp: LiveBlock) => string | false;
}

function nameIfTrue(lookUp: LiveBlock, name: string): string | false {
  return truthAt(lookUp, name) === true && name;
}

/** Whether a filter names one image, or the builds of one release, so that the team chooses when it changes. */
function namesOneImage({ declaration: { block, file }, scope }: LiveBlock): boolean {
  return blocksOf(block, "filter").some((filter) => {
    const [name, values] = ["name", "values"].map((argument) => expressionOf(filter, argument));
    const field = (name && textOf(evaluate(name, scope))) ?? "";
    if (values && /\b(file)?(sha\d+|md5)\(/.test(file.slice(values))) return true;
    if (!values || !/^(name|image-id|snapshot-id|tag:\w*(version|release|commit|sha|build)\w*)$/i.test(field))
      return false;
    const patterns = textsOf(evaluate(values, scope)) ?? [file.slice(values)];
    // A build's date, such as `debian-12-amd64-20240717-*`, names one image too.
    return patterns.every((pattern) => !/[*?]/.test(pattern) || /20\d{6}/.test(pattern));
  });
}

const mostRecent = (lookUp: LiveBlock): string | false =>
  !namesOneImage(lookUp) && !hasValueAt(lookUp, "snapshot_ids") && nameIfTrue(lookUp, "most_recent");

export const IMAGE_LOOK_UPS: ReadonlyMap<string, ImageLookUp> = new Map<string, ImageLookUp>([
  ["aws_ami", { finds: "image", attributes: /^(id|image_id|root_snapshot_id)$/, newest: mostRecent }],
  [
    "aws_ami_ids",
    {
      finds: "image",
      attributes: /^ids$/,
      newest: (one) => !namesOneImage(one) && !truthAt(one, "sort_ascending") && "",
    },
  ],
  ["aws_ebs_snapshot", { finds: "snapshot", attributes: /^(id|snapshot_id)$/, newest: mostRecent }],
  [
    "aws_ssm_parameter",
    {
      finds: "image",
      attributes: /^(insecure_)?value$/,
      newest: (lookUp) => {
        const { block, file } = lookUp.declaration;
        const name = textOf(valueAt(lookUp, "name")) ?? file.slice(expressionOf(block, "name") ?? block);
        // A parameter's version after a colon pins it.
        return /^"?\/aws\/service\/.*\b(latest|current|recommended)\b(?!.*:\d+"?$)/.test(name) && "name";
      },
    },
  ],
  [
    "azurerm_shared_image_version",
    {
      finds: "image",
      attributes: /^(id|name|managed_image_id)$/,
      newest: (lookUp) => /^(latest|recent)$/.test(textOf(valueAt(lookUp, "name")) ?? "") && "name",
    },
  ],
  [
    "azurerm_platform_image",
    { finds: "image", attributes: /^(id|version)$/, newest: (one) => !hasValueAt(one, "version") && "" },
  ],
  ["azurerm_image", { finds: "image", attributes: /^(id|name)$/, newest: (one) => nameIfTrue(one, "sort_descending") }],
  [
    "google_compute_image",
    {
      finds: "image",
      attributes: /^(id|self_link|name|image_id)$/,
      newest: (lookUp) => (hasValueAt(lookUp, "family") ? "family" : nameIfTrue(lookUp, "most_recent")),
    },
  ],
  [
    "google_compute_snapshot",
    { finds: "snapshot", attributes: /^(id|self_link|name)$/, newest: (one) => nameIfTrue(one, "most_recent") },
  ],
]);
