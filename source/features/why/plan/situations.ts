import type { AttributePath, ResourceChange } from "../../../engine/plan/model.ts";
import type { Place } from "../../../repository/source-file.ts";
import type { PlanCauseId } from "./causes.ts";
/**
 * The wording for one finding in a plan. `{does}` is such as "replace `a.b` and 2 more", `{attribute}` the deciding
 * attribute, `{values}` its old and new value in brackets, and `{other}` the resource or call that is behind it.
 */
export interface Situation {
  readonly cause: PlanCauseId | null;
  /** In place of the cause's own. */
  readonly title?: string;
  readonly summary: string;
  readonly remedy: string;
}

const KEEP =
  "To keep the object and only stop managing it, write a `removed` block with `lifecycle { destroy = false }`.";
const WRITE_MOVES =
  "Add a `moved` block for each object that stays the same, so that Terraform keeps it. {fix} writes those that the plan proves.";
const BY_HAND =
  "Find out whether an old object is one of the new ones, and write a `moved` block for each that is. Do not apply before that.";
const STEADY =
  "Keep the value in a `time_static` or `random_*` resource, or list {attribute} under `ignore_changes`. `plantimestamp()` is no cure. If the change is meant to happen in every run, nothing is wrong.";
const PASS_VALUES =
  "Remove `depends_on` from the data source or from its module, and pass in the values that it needs. If it reads an object that this code manages, refer to that resource directly.";
const ADDITIVE =
  "Use a type that adds one grant, such as `aws_iam_role_policy_attachment` or `google_project_iam_member`. Take the old resource out with a `removed` block that has `destroy = false`, because destroying it also removes the access.";

export const SITUATIONS = {
  forced: {
    cause: "forced-replacement",
    summary: "Terraform will {does}, because {attribute} changes{values} and cannot be changed in place.",
    remedy:
      "If you do not want a new object, give {attribute} its old value again, or list it under `ignore_changes`. If you do, plan for the time in which the object is missing.",
  },
  "forced-unknown": {
    cause: "forced-replacement",
    summary:
      "Terraform will {does}, because the new value of {attribute} is not known until apply, and it cannot be changed in place. This input does not show why the value is unknown.",
    remedy:
      "Look at what {attribute} is made from. A value that is known in the plan, and is the same as before, replaces nothing.",
  },
  "forced-unnamed": {
    cause: "forced-replacement",
    summary: "Terraform will {does}, because an argument cannot be changed in place. This input does not say which.",
    remedy:
      "Find the argument in the plan's JSON form, and give it its old value again if you do not want a new object.",
  },
  "knock-on": {
    cause: "knock-on",
    summary: "Terraform will {does}, because {attribute} takes its value from {other}, which changes in this plan.",
    remedy: "Look at the change to {other} first. Without it, this change goes away too.",
  },
  rename: {
    cause: "rename",
    summary:
      "Terraform will {does}, and create the same again under a new resource address, such as {other}. The known values are equal, so this looks like a rename or a move.",
    remedy: WRITE_MOVES,
  },
  "rename-possible": {
    cause: "rename",
    title: "This may be a rename",
    summary: "Terraform will {does}, and create {other}. The plan does not show whether that is a rename.",
    remedy: "If the new object is meant to be another one, nothing is wrong. Add a `moved` block only for a rename.",
  },
  "rename-unclear": {
    cause: "rename",
    summary: "Terraform will {does}, and create objects with the same known values under other resource addresses.",
    remedy: BY_HAND,
  },
  rekeyed: {
    cause: "count-to-for-each",
    summary:
      "Terraform will {does}, because `count` became `for_each` and each instance has a new key, such as {other}.",
    remedy: WRITE_MOVES,
  },
  shift: {
    cause: "count-shift",
    summary:
      "Terraform will {does}, because items changed places in the list that they are counted over. Each position now describes another item.",
    remedy:
      "Use `for_each` by name, with a `moved` block for each item. `moved` blocks between positions do not work, because those positions are still declared. {fix} makes the change, or prints commands that do.",
  },
  removed: {
    cause: "removed-from-code",
    summary: "Terraform will {does}, which the code no longer declares.",
    remedy: `If that is what you want, nothing is wrong. If you renamed it, add a \`moved\` block. ${KEEP}`,
  },
  "removed-instance": {
    cause: "removed-from-code",
    summary: "Terraform will {does}, which `count` or `for_each` no longer includes.",
    remedy:
      "If that is what you want, nothing is wrong. Otherwise check the values that `count` or `for_each` uses, and that you gave the right variable file. If only the key changed, add a `moved` block.",
  },
  "switched-off": {
    cause: "removed-from-code",
    summary: "Terraform will {does}, because `enabled` in its `lifecycle` block is now false.",
    remedy:
      "If that is what you want, nothing is wrong. Otherwise check the values that `enabled` uses, and that you gave the right variable file.",
  },
  "moved-nowhere": {
    cause: "removed-from-code",
    summary:
      "Terraform will {does}, because a `moved` block sends it to a resource address that the code does not declare.",
    remedy: "Correct the `to` of that `moved` block.",
  },
  deferred: {
    cause: "deferred-read",
    summary:
      "Terraform will {does}, because {attribute} comes from {other}, which is not read until apply. The value may turn out the same, but Terraform must decide now.",
    remedy: PASS_VALUES,
  },
  "deferred-likely": {
    cause: "deferred-read",
    summary:
      "Terraform will {does}, because {attribute} is not known until apply. It most likely comes from {other}, which is not read until then.",
    remedy: PASS_VALUES,
  },
  drifted: {
    cause: "drift",
    summary: "Terraform will {does} to undo a change to {attribute} that was made outside Terraform{values}.",
    remedy:
      "Find out who made the change, and why. To keep it, write it into the code. If another system owns that value, list {attribute} under `ignore_changes`.",
  },
  "drifted-unnamed": {
    cause: "drift",
    summary: "Terraform will {does}, which was also changed outside Terraform. The plan may undo that change.",
    remedy: "Find out who made the change, and why. To keep it, write it into the code.",
  },
  vanished: {
    cause: "drift",
    summary: "Terraform will {does} again, because it was deleted outside Terraform. What it held does not come back.",
    remedy:
      "If it was deleted on purpose, remove it from the code. If you did not expect this, check that you use the right account and region.",
  },
  tainted: {
    cause: "tainted",
    summary:
      "Terraform will {does}, because it is tainted: an earlier apply failed while creating it, or someone marked it.",
    remedy:
      "Fix what failed in that apply, such as a provisioner, or it will fail again. If you have checked that the object is fine, keep it with {untaint}.",
  },
  triggered: {
    cause: "triggered",
    summary: "Terraform will {does}, because something that its `replace_triggered_by` lists changes in this plan.",
    remedy:
      "If this replacement is not wanted, undo that other change, or list only the one attribute that should cause it.",
  },
  unstable: {
    cause: "unstable-value",
    summary:
      "Terraform will {does} in every plan, because {attribute} uses {other}, which gives a new result each time.",
    remedy: STEADY,
  },
  "unstable-likely": {
    cause: "unstable-value",
    summary:
      "Terraform will {does}, because {attribute} is not known until apply. Nothing else in the plan can cause that, so it most likely uses a function such as `timestamp()` or `uuid()`, and changes in every plan.",
    remedy: STEADY,
  },
  image: {
    cause: "latest-image",
    summary:
      "Terraform will {does}, because {attribute} follows the newest image through {other}, and that has changed{values}.",
    remedy:
      "Pin the image that runs now, or list {attribute} under `ignore_changes`. When you want the new image, run `terraform apply -replace=ADDRESS`.",
  },
  rivals: {
    cause: "inline-and-separate",
    summary:
      "Terraform will {does}, and so remove from {attribute} what {other} manages. The next apply adds it again, and the one after that removes it.",
    remedy:
      "Write every entry as a separate resource, and import those that exist. Deleting the inline blocks alone leaves their entries live, with nothing that manages them.",
  },
  "rivals-return": {
    cause: "inline-and-separate",
    summary:
      "Terraform will {does} again, because it was deleted, most likely by the inline {attribute} of {other}. The next apply deletes it again.",
    remedy: "Write every entry of {other} as a separate resource, and import those that exist.",
  },
  exclusive: {
    cause: "exclusive-iam",
    summary:
      "Terraform will {does}, and so remove from {attribute} an access that was granted elsewhere. This resource allows only what it lists.",
    remedy: ADDITIVE,
  },
  "exclusive-new": {
    cause: "exclusive-iam",
    summary:
      "Terraform will {does}, which removes this access from everyone that it does not list. The plan does not show who has it now.",
    remedy: "Use a type that adds one grant, such as `aws_iam_role_policy_attachment` or `google_project_iam_member`.",
  },
  "instance-groups": {
    cause: "instance-security-groups",
    summary:
      "Terraform will {does}, because of `security_groups`. With group ids in a VPC, this happens in every apply.",
    remedy:
      "Write `vpc_security_group_ids` in place of `security_groups`, with the ids of the groups. It changes in place.",
  },
  "stale-script": {
    cause: "stale-user-data",
    summary:
      "Terraform will {does}, which stops and starts the machine. The new {attribute} will not run, because it runs only at the first start.",
    remedy:
      "To run the new script, set `user_data_replace_on_change = true`. That replaces the machine, and its own disks are lost. To keep the machine as it is, list {attribute} under `ignore_changes`.",
  },
  "stale-template": {
    cause: "stale-user-data",
    summary:
      'Terraform will {does}, but the running machines keep the old {attribute}. {other} uses the version `"$Latest"`, which starts no instance refresh.',
    remedy:
      "In {other}, set `version` to the launch template's `latest_version`, and have an `instance_refresh` block.",
  },
  "shared-rule": {
    cause: "shared-rule",
    summary:
      "Terraform will {does}, because {attribute} changes. The rule is deleted first, so the IP addresses that stay also lose access for a time.",
    remedy:
      "Give each IP address its own rule. Do not just switch to `for_each`: the old rule is deleted while the new ones are added, and one can go missing. {check} shows the safe way.",
  },
  "empty-state": {
    cause: "empty-state",
    summary:
      "Terraform will {does}, and the plan shows no resource that exists already. That is right for a first run, and wrong if these objects exist.",
    remedy:
      "If they exist, do not apply. Check `terraform workspace show`, the backend settings and the folder, until `terraform state list` shows them.",
  },
  requested: {
    cause: null,
    title: "A replacement was requested",
    summary: "Terraform will {does}, because the plan was made with `-replace`.",
    remedy: "If that is not what you want, plan again without `-replace`.",
  },
  deposed: {
    cause: null,
    title: "An old object was left behind",
    summary:
      "Terraform will {does}: not the present object, but an old one that an earlier replacement failed to destroy.",
    remedy: "Check that nothing still uses the old object.",
  },
  unexplained: {
    cause: null,
    title: "The plan gives no reason that is known here",
    summary:
      "Terraform will {does}. The plan does not show why. `terraform destroy` and `plan -destroy` give no reason either.",
    remedy:
      "Do not apply until you know why. Check the command that made the plan, and the recent edits to this resource.",
  },
  forgotten: {
    cause: null,
    title: "Terraform stops managing an object",
    summary: "Terraform will {does}. The object stays as it is, and may still cost money.",
    remedy: "Make sure that other code imports it, or that someone looks after it.",
  },
  "access-removed": {
    cause: null,
    title: "A rule or a grant is removed",
    summary:
      "Terraform will {does}, and so remove or change an entry of {attribute}. Whatever relies on that entry stops working.",
    remedy:
      "Check that nothing still needs it. If you did not remove it from the code, it was added by hand or by another resource, and this resource undoes that.",
  },
  "guard-off": {
    cause: null,
    title: "A protection is turned off",
    summary: "Terraform will {does}, and so weaken a protection: {attribute} changes{values}.",
    remedy: "Keep the old value unless you mean this. If it is needed for one step, set it back afterwards.",
  },
  opened: {
    cause: null,
    title: "Something is opened to everyone",
    summary: "Terraform will {does}, and {attribute} then lets anyone in.",
    remedy: "Allow only the IP addresses or the people that need it, unless it is meant to be public.",
  },
  expiry: {
    cause: null,
    title: "Data is kept for a shorter time",
    summary: "Terraform will {does}, and {attribute} changes{values}. Older data or backups are then deleted for good.",
    remedy: "Copy what you still need before you apply.",
  },
  interruption: {
    cause: null,
    title: "This kind of update can interrupt a service",
    summary:
      "Terraform will {does}, and {attribute} changes{values}. A change to this setting can stop or restart what is running.",
    remedy: "Apply it at a time when an interruption is acceptable. For a database, take a backup first.",
  },
  "secret-changed": {
    cause: null,
    title: "A sensitive value changes",
    summary:
      "Terraform will {does}, and the sensitive value of {attribute} changes. Whatever uses the old value may stop working.",
    remedy: "Check that you meant to change it, and that all who use it get the new value.",
  },
} as const satisfies Record<string, Situation>;

export type SituationId = keyof typeof SITUATIONS;

/** What is found for one change. */
export interface ChangeVerdict {
  readonly change: ResourceChange;
  readonly situation: SituationId;
  readonly path?: AttributePath;
  /** The resource address or the call that fills `{other}`. */
  readonly other?: string;
  /** The change that this one only follows. */
  readonly follows?: ResourceChange;
  /** Verdicts of one situation are told together when this is equal. */
  readonly group?: string;
  /** A further line of the code that matters, and what it does. */
  readonly also?: { readonly name: string; readonly place: Place };
}
