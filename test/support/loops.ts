const DATA = `locals {
  servers = ["east", "west"]
  users   = ["ann", "bob", "cy"]
  teams   = { east = ["ann", "bob"], west = ["ann"] }
  pairs   = flatten([for server, users in local.teams : [for user in users : { server = server, user = user }]])
}
`;

export const block = (body) => `${DATA}\nresource "terraform_data" "subject" {\n  ${body}\n}\n`;

const row = (title, body, finding, after, instances) => ({ title, code: block(body), finding, after, instances });

/** Loops that fail the plan. `after` is part of the repaired text, which makes `instances` instances. */
export const FAILING = [
  row("a list of strings", "for_each = local.users", "error list-for-each", "toset(local.users)", 3),
  row("a flattened list", "for_each = local.pairs", "error list-for-each", '"@{item.server}/@{item.user}" => item', 3),
  row("a set of objects", "for_each = toset(local.pairs)", "error list-for-each", "for item in local.pairs :", 3),
  row(
    "a product",
    "for_each = setproduct(local.servers, local.users)",
    "error list-for-each",
    '"@{item[0]}/@{item[1]}"',
    6,
  ),
  row(
    "a list of maps",
    'for_each = [for s in local.servers : { for u in local.users : "@{s}/@{u}" => u }]',
    "error list-for-each",
    "}]...)",
    6,
  ),
  row(
    "a list in a string",
    'for_each = local.teams\n  input = "@{each.key}:@{each.value}"',
    "error missing-level",
    '"@{each.value.key}:@{each.value.item}"',
    3,
  ),
  row(
    "a key of one level",
    "for_each = { for p in local.pairs : p.user => p }",
    "error key-collision p.user",
    '"@{p.server}/@{p.user}" => p',
    3,
  ),
  row(
    "names that join alike",
    'for_each = { for p in setproduct(["a-b", "a"], ["c", "b-c"]) : "@{p[0]}-@{p[1]}" => p }',
    "error key-collision",
    '"@{p[0]}/@{p[1]}"',
    4,
  ),
];

/** Loops that apply, so that their repair must move what exists. */
export const SHIFTING = [
  row(
    "division and remainder",
    'count = length(local.servers) * length(local.users)\n  input = "@{local.servers[floor(count.index / length(local.users))]} @{element(local.users, count.index)}"',
    "warning index-arithmetic count",
    'from = terraform_data.subject[4]\n  to   = terraform_data.subject["west/bob"]',
    6,
  ),
  row(
    "a count over pairs",
    "count = length(local.pairs)\n  input = [local.pairs[count.index].server, local.pairs[count.index].user]",
    "warning positional-key count",
    'from = terraform_data.subject[2]\n  to   = terraform_data.subject["west/ann"]',
    3,
  ),
  row(
    "positions as keys",
    "for_each = { for i, p in local.pairs : i => p }\n  input = each.value",
    "warning positional-key i",
    'from = terraform_data.subject["1"]\n  to   = terraform_data.subject["east/bob"]',
    3,
  ),
  row(
    "a merge that loses a pair",
    "for_each = merge([for server, users in local.teams : { for user in users : user => server }]...)\n  input = each.value",
    "warning key-collision user",
    'from = terraform_data.subject["ann"]\n  to   = terraform_data.subject["west/ann"]',
    3,
  ),
];
