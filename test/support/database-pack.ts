const WIZARD = `variable "service" {
  type = string
}

variable "schemas" {
  type    = list(string)
  default = ["a", "b"]
}

resource "terraform_data" "this" {
  triggers_replace = "db-\${var.service}"
}

resource "terraform_data" "schema" {
  for_each = toset(var.schemas)
  input    = each.key
}
`;

/** A repository's settings, and a pack with the wizard `ours-db`. */
export const databasePack = (version, edit = (text) => text) => ({
  "tf-wizard.yaml": "format: 1\npacks: [packs/ours]\n",
  "packs/ours/pack.yaml": `format: 1\nname: ours\nversion: "${version}"\nwizards:\n  ours-db:\n    title: Add a database\n    example: { service: shop }\n`,
  "packs/ours/wizards/ours-db.tf": edit(WIZARD),
});
