import { firstStrayByte, lineAt } from "../../source/sdk/text.ts";
import { type Option, type Problem, Questions, warning } from "../../source/sdk/wizard.ts";
import { awsRegionQuestion } from "../shared/aws.ts";
import { checkScript, scriptExtension, scriptKind } from "../shared/boot-script/index.ts";
import { needsOf } from "../shared/configuration.ts";
import { APPROACHES, recommend } from "./approaches/index.ts";
import example from "./example.sh?raw";
import { terraformLeftovers } from "./leftovers.ts";
import {
  AWS_SUBNET_QUESTION,
  AZURE_SUBNET_QUESTION,
  GOOGLE_SUBNET_QUESTION,
  LOCATION_QUESTION,
  ZONE_QUESTION,
} from "./places.ts";
import { type Answers, cloudOf, onAws, type Situation, type TargetId } from "./situation.ts";
import { sizeProblems } from "./size.ts";
import { checkValueName, checkValues, usageOf } from "./values/index.ts";
import { mandatoryParameter } from "./values/powershell.ts";
import { forWindows, windowsProblems } from "./windows.ts";

const TARGETS: readonly Option<TargetId>[] = [
  { value: "aws-instance", label: "An EC2 instance", detail: ["One machine in AWS. The script can be up to 16 KB."] },
  {
    value: "aws-launch-template",
    label: "An EC2 launch template",
    detail: ["For a group of identical machines in AWS. The script can be up to 16 KB."],
  },
  {
    value: "azure-vm",
    label: "An Azure virtual machine",
    detail: ["Ubuntu or Windows. The script can be up to 64 KB."],
  },
  {
    value: "google-instance",
    label: "A Google Cloud instance",
    detail: ["Ubuntu or Windows. The script can be up to 256 KB."],
  },
  {
    value: "generic",
    label: "Just an output, for any resource",
    detail: ["It creates nothing, and needs no cloud account."],
  },
];

const PACKAGE_COMMANDS = {
  ubuntu: /^[^#\n]*\b(apt-get|apt|dpkg|add-apt-repository) /m,
  "amazon-linux": /^[^#\n]*\b(yum|dnf|rpm|amazon-linux-extras) /m,
} as const;

function otherPackageManager(script: string, linux: Answers["linux"]): Problem[] {
  const other = PACKAGE_COMMANDS[linux === "ubuntu" ? "amazon-linux" : "ubuntu"].exec(script)?.[1];
  if (!other || PACKAGE_COMMANDS[linux].test(script) || forWindows(script)) return [];
  const [system, manager] = linux === "ubuntu" ? ["Ubuntu", "apt-get"] : ["Amazon Linux", "dnf"];
  return [
    warning(`The script calls \`${other}\`, which ${system} does not have. Use \`${manager}\`, or another image.`),
  ];
}

function checkOwnScript(script: string): Problem<string>[] {
  const stray = forWindows(script) ? -1 : firstStrayByte(script);
  const notUtf8 = `Line ${lineAt(script, stray)} is not UTF-8. It arrives exactly, but cloud-init may refuse to run it. Save the file as UTF-8.`;
  return [
    ...checkScript(script),
    ...terraformLeftovers(script),
    ...(scriptKind(script) === "powershell" ? mandatoryParameter(script) : []),
    ...(stray === -1 ? [] : [warning(notUtf8)]),
  ];
}

function checkTarget(situation: Situation): Problem[] {
  const ubuntuOnly = situation.target === "azure-vm" || situation.target === "google-instance";
  return [
    ...windowsProblems(situation),
    ...sizeProblems(situation),
    ...(ubuntuOnly ? otherPackageManager(situation.script, "ubuntu") : []),
  ];
}

export const questions: Questions<Answers> = new Questions()
  .script("script", {
    title: "What should the machine run when it boots?",
    label: "Script",
    why: "Give the script as you would run it by hand, with nothing escaped. The wizard checks it for mistakes that would stop it from starting. It reaches the machine exactly as you give it.",
    hint: "A shell script, cloud-config or PowerShell.",
    default: example,
    extension: scriptExtension,
    check: checkOwnScript,
  })
  .list("terraform_values", {
    title: "Which of the script's variables should Terraform set?",
    label: "From Terraform",
    why: "Each name listed here becomes a Terraform variable, and the script receives its value. To use something that your code has, write `NAME=aws_db_instance.main.address`. Terraform leaves every other `${…}` for the machine's shell.",
    hint: ({ script }) =>
      usageOf(script).unset.length > 0
        ? "These are the variables that the script reads but never sets."
        : "The script seems to need none, so this can stay empty.",
    noun: "name",
    binds: true,
    least: 0,
    default: [],
    proposal: ({ script }) => usageOf(script).unset,
    checkItem: checkValueName,
    check: (names, { script }) => checkValues(names, script),
  })
  .select("target", {
    title: "Where will the script run?",
    label: "Runs on",
    why: "A script that runs when a machine starts is called user data. Each cloud wants it in a different form, and has a different size limit.",
    options: TARGETS,
    default: "aws-instance",
    check: (target, answers) => checkTarget({ ...answers, target }),
  })
  .approach(
    APPROACHES.map((approach) => ({ ...approach, needs: (answers) => needsOf(cloudOf(answers)[1]) })),
    recommend,
  )
  .style()
  .providerAlias((answers) => cloudOf(answers)[1])
  .select("linux", {
    title: "Which Linux is the script written for?",
    label: "Linux",
    why: "This decides the machine's image, and so which program installs software on it. The default is chosen from the commands in your script.",
    options: [
      { value: "amazon-linux", label: "Amazon Linux 2023", note: "dnf, yum" },
      { value: "ubuntu", label: "Ubuntu 24.04", note: "apt" },
    ],
    default: ({ script }) => (PACKAGE_COMMANDS.ubuntu.test(script) ? "ubuntu" : "amazon-linux"),
    when: (answers) => onAws(answers) && !forWindows(answers.script),
    check: (linux, { script }) => otherPackageManager(script, linux),
  })
  .textOrReference("subnet_id", AWS_SUBNET_QUESTION)
  .textOrReference("azure_subnet_id", AZURE_SUBNET_QUESTION)
  .textOrReference("google_subnetwork", GOOGLE_SUBNET_QUESTION)
  .text("region", awsRegionQuestion<Situation>(onAws))
  .text("location", LOCATION_QUESTION)
  .text("zone", ZONE_QUESTION)
  .name("boot-script");
