import { expect, test } from "vitest";
import { readTree, tempFolder } from "../../support/folders.ts";
import { changeInPlace } from "../../support/in-place.ts";
import { newIn } from "../../support/in-process.ts";

const group = (rule, more = "") =>
  `resource "aws_security_group" "web" {\n  name = "web"\n${more}\n  ingress {\n    from_port = 22\n    to_port   = 22\n    ${rule}\n  }\n}\n`;
const ssh = (sources) => `protocol  = "tcp"\n    ${sources}`;
const shared = (name, port) =>
  `resource "aws_security_group_rule" "${name}" {\n  security_group_id = "sg-0a1b2c3d"\n  type = "ingress"\n  protocol = "tcp"\n  from_port = ${port}\n  to_port = ${port}\n  cidr_blocks = ["10.1.0.0/24", "10.2.0.0/24"]\n}\n`;
const lineCount = (text) => text.trimEnd().split("\n").length;

test("a second rule joins the first one's file", async () => {
  const folder = tempFolder({ "main.tf": shared("a", 22) + shared("b", 443) });
  await changeInPlace("security-group", folder, "aws_security_group_rule.a");
  const first = lineCount(readTree(folder)["hand-over.tf"]);
  await changeInPlace("security-group", folder, "aws_security_group_rule.b");
  expect(Object.keys(readTree(folder))).toEqual(["hand-over.tf", "main.tf"]);
  expect([first, lineCount(readTree(folder)["hand-over.tf"]) - first]).toEqual([63, 16]);
});

test("rules that were never applied need no hand-over", async () => {
  const folder = tempFolder({ "main.tf": group(ssh('cidr_blocks = ["10.1.0.0/24"]')) });
  const { plan } = await changeInPlace("security-group", folder, "aws_security_group.web", {
    answers: { live: false },
  });
  expect(plan).toEqual([{ action: "create", address: "aws_vpc_security_group_ingress_rule.web_ssh" }]);
  expect(Object.keys(readTree(folder))).toEqual(["main.tf"]);
});

test("an address that is unknown until apply gets a block of its own, and is no key", async () => {
  const sources = 'cidr_blocks = ["${aws_eip.vpn.public_ip}/32", "10.1.0.0/24"]';
  const folder = tempFolder({ "main.tf": `${group(ssh(sources))}resource "aws_eip" "vpn" {}\n` });
  const { plan } = await changeInPlace("security-group", folder, "aws_security_group.web");
  expect(plan.map(({ address }) => address.split(".")[1])).toEqual(["web_ssh_vpn", "web_ssh"]);
});

test.each([
  ["a group with a switch", group(ssh("self = true"), "  lifecycle {\n    enabled = true\n  }\n"), "has `enabled`"],
  ["a repeated group", group(ssh("self = true"), "  count = 2\n"), "is repeated"],
  [
    "ignored rules",
    group(ssh("self = true"), "  lifecycle {\n    ignore_changes = [ingress]\n  }\n"),
    "ignores changes",
  ],
  [
    "a list that is unknown",
    `${group(ssh("cidr_blocks = aws_eip.a[*].public_ip"))}resource "aws_eip" "a" {\n  count = 2\n}\n`,
    "unknown until apply",
  ],
  ["a protocol with no ports", group('protocol = "50"\n    self = true'), "has no ports"],
])("it declines %s", async (_, code, reason) => {
  const folder = tempFolder({ "main.tf": code });
  await expect(changeInPlace("security-group", folder, "aws_security_group.web")).rejects.toThrow(reason);
  expect(readTree(folder)).toEqual({ "main.tf": code });
});

test("three labelled addresses on an existing group are one file of at most 25 lines", async () => {
  const folder = tempFolder({
    ".git/HEAD": "",
    "main.tf": 'provider "aws" {}\nresource "aws_security_group" "web" {}\n',
  });
  const cidrs = "cidrs=10.1.0.0/24 Office,10.2.0.0/24 VPN,10.3.0.7";
  await newIn(folder, "security-group", ["style=minimal", "security_group.ref=aws_security_group.web.id", cidrs]);
  const added = Object.entries(readTree(folder)).filter(([path]) => !/^(\.|main)/.test(path));
  expect(added.map(([path]) => path)).toEqual(["allowlist.tf"]);
  expect(lineCount(added[0][1])).toBeLessThanOrEqual(25);
});
