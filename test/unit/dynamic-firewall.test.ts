import { describe, expect, test } from "vitest";
import { SHOP_REFERENCES, shopContext, shopFiles } from "../support/azure-shop.ts";
import { attempt, generate } from "../support/generate.ts";

const ID = "dynamic-firewall";
const SUBSCRIPTION = "11111111-2222-3333-4444-555555555555";
const idOf = (rest, subscription = SUBSCRIPTION) => `/subscriptions/${subscription}/resourceGroups/${rest}`;
const web = (...apps) => ({ apps: { "linux-web": apps } });
const existing = (...apps) => ({ app_source: "existing", ...web(...apps) });
const inNetwork = (address_range) => ({ network: "hub/main", address_range });

test.each([
  [{}, "nat-gateway"],
  [{ private_only: true }, "private-network"],
  [{ app_source: "existing" }, "two-pass"],
  [{ app_source: "existing", plan: "P0v4" }, "nat-gateway"],
  [{ plan: "F1" }, "two-pass"],
  [{ plan: "Y1" }, "two-pass"],
  [{ plan: "EP1" }, "nat-gateway"],
])("%j is recommended %s, which works", async (answers, approach) => {
  const made = await attempt(ID, answers);
  expect([made.answers.approach, made.errors]).toEqual([approach, []]);
});

test.each([
  [{ plan: "F1", approach: "nat-gateway" }, /Free plan \(F1\) join a virtual network.*Choose `two-pass`/],
  [{ plan: "Y1", approach: "private-network" }, /Consumption plan \(Y1\) join a virtual network/],
  [{ plan: "Y1", private_only: true }, /or allow a public address/],
  [{ plan: "P0v4", approach: "two-pass" }, /no outbound addresses.*Choose `nat-gateway` or `private-network`/],
  [{ plan: "P0v4", approach: "target" }, /no outbound addresses/],
  [{ plan: "P0v4", approach: "fixed-slots" }, /no outbound addresses/],
  [{ private_only: true, approach: "nat-gateway" }, /must have none. Choose `private-network`/],
  [{ app_source: "existing", approach: "target" }, /can be looked up/],
  [{ plan: "EP1", kinds: ["linux-web"] }, /runs only function apps/],
  [{ plan: "F1", kinds: ["linux-function"] }, /need the setting Always On/],
  [{ plan: "F1", ...web("a", "other/b") }, /one Free Linux App Service plan/],
  [{ kinds: ["windows-web"], runtime: "python" }, /Linux only/],
  [{ plan: "Y1", kinds: ["linux-function"], runtime: "dotnet" }, /\.NET 10 on Linux Consumption/],
  [{ approach: "fixed-slots", database: "mssql", slots: 257 }, /at most 256/],
  [web("Shop"), /lower-case/],
  [web("shop-"), /single hyphens/],
  [web("a".repeat(25)), /up to 24/],
  [web("${x}"), /lower-case/],
  [web("bad group/shop"), /resource group name/],
  [web("shop", "other/shop"), /listed twice/],
  [web("Team/a", "team/b"), /one resource group to Azure/],
  [web("app-database-rg/a"), /Give just `a`/],
  [web("role=api"), /names an app that exists/],
  [existing("shop'"), /not a name that Azure allows/],
  [existing("g/shop", idOf("G/providers/Microsoft.Web/sites/shop")), /listed twice/],
  [existing(idOf("g/providers/Microsoft.Web/serverFarms/shop")), /id of something else/],
  [existing(idOf("g/providers/Microsoft.Web/sites/shop/slots/staging")), /does not name an app/],
  [{ server: "shop" }, /which resource group/],
  [{ server: idOf("g/providers/Microsoft.Sql/servers/shop") }, /Set `database` to `mssql`/],
  [{ server: idOf("g/providers/Microsoft.DBforMySQL/servers/shop") }, /flexibleServers/],
  [{ server: { ref: "azurerm_postgresql_flexible_server.a.id" } }, /Set `database` to `postgres`/],
  [{ resource_group: "shop." }, /no dot/],
  [{ resource_group: idOf("g/providers/Microsoft.Web/sites/shop") }, /not the name or id of a resource group/],
  [{ network: idOf("g/providers/Microsoft.Network/virtualNetworks/a1/subnets/b") }, /does not name a virtual network/],
  [inNetwork("10.0.0.0/26"), /too small/],
  [inNetwork("10.0.0.5/24"), /use `10.0.0.0\/24`/],
  [inNetwork("8.8.0.0/16"), /not a private IPv4 range/],
  [{ location: "us-east-1" }, /not an Azure region/],
  [
    {
      resource_group: idOf("g"),
      server: idOf("g/providers/Microsoft.DBforMySQL/flexibleServers/shop", SUBSCRIPTION.replace("1", "9")),
    },
    /different subscriptions/,
  ],
])("refuses %j", async (answers, reason) => {
  expect((await attempt(ID, answers)).errors.join("\n")).toMatch(reason);
});

test.each([
  [{ location: "westeurop" }, /Did you mean "westeurope"/],
  [{ app_source: "existing" }, /"my-web" is only an example/],
  [{ name: "login-service" }, /reserves "microsoft", "windows" and a leading "login"/],
  [{ plan: "Y1" }, /outside its list at any time/],
  [{ ...existing("shop"), approach: "nat-gateway" }, /route_all_commands/],
  [{ approach: "private-network", server: "data/shop" }, /public access is left as it is/],
])("warns of %j", async (answers, message) => {
  const { errors, warnings } = await attempt(ID, answers);
  expect(errors).toEqual([]);
  expect(warnings.join("\n")).toMatch(message);
});

test("takes a region as the portal shows it, and a reference to a whole resource", async () => {
  const { answers, errors } = await attempt(ID, {
    location: "West Europe",
    server: { ref: "azurerm_mysql_flexible_server.a" },
  });
  expect(errors).toEqual([]);
  expect(answers).toMatchObject({ location: "westeurope", server: { ref: "azurerm_mysql_flexible_server.a.id" } });
});

test("an id gives what its group and name give, and sets the subscription", async () => {
  const byId = await generate(ID, existing(idOf("shop/providers/microsoft.web/sites/web")));
  const byName = await generate(ID, existing("shop/web"));
  expect(byId["variables.tf"].replace(`"${SUBSCRIPTION}"`, "null")).toBe(byName["variables.tf"]);
  expect(byId["variables.tf"]).toContain(SUBSCRIPTION);
});

test("a tag stays text", async () => {
  const files = await generate(ID, existing('team=${a}/"b"'));
  expect(files["variables.tf"]).toContain('team = "$${a}/\\"b\\""');
});

test.each(["mysql", "postgres", "mssql"])("the %s password is ephemeral and write-only", async (database) => {
  const files = await generate(ID, { database });
  const uses = Object.entries(files).flatMap(([path, text]) =>
    path.endsWith(".tf") ? [...text.matchAll(/(\w+) += var\.database_password$/gm)].map(([, name]) => name) : [],
  );
  expect(uses).toEqual([expect.stringMatching(/_password_wo$/)]);
  expect(files["variables.tf"].match(/variable "database_password" \{.*?validation/s)[0]).toMatch(/ephemeral += true/);
  expect(files["terraform.tfvars.example"]).not.toMatch(/^[^#\n]/m);
});

test("the cost counts a plan for each resource group and system", async () => {
  const { cost } = await attempt(ID, web("a", "b", "other/c"));
  expect(cost).toContain("$79 a month before traffic, used or not: 2 B1 plans ($26)");
});

describe("in a team's module", () => {
  const inShop = async (answers, options) =>
    attempt(ID, { ...SHOP_REFERENCES, ...answers }, await shopContext(options));

  test("targets the module's own apps", async () => {
    const { files } = await inShop({ approach: "target" });
    expect(files["README.md"]).toContain(
      '-target="azurerm_linux_web_app.shop" -target="azurerm_linux_web_app.regional"',
    );
  });

  test("refuses an app that is not there", async () => {
    const { errors } = await inShop({ app_resources: ["azurerm_linux_web_app.shpo"] });
    expect(errors.join()).toContain('Did you mean "azurerm_linux_web_app.shop"?');
  });

  test("refuses a network whose inline subnets would delete ours", async () => {
    const text = shopFiles["shop.tf"].replace("address_space ", 'subnet {\nname = "a"\n}\naddress_space');
    expect((await inShop({ approach: "nat-gateway" }, { text })).errors.join()).toContain("`subnet` blocks");
  });

  test("warns of a name that may be unknown at plan", async () => {
    const text = shopFiles["shop.tf"].replace("${each.key}", "${random_id.suffix.hex}");
    expect((await inShop({})).warnings).toEqual([]);
    expect((await inShop({}, { text })).warnings.join()).toContain("`azurerm_linux_web_app.regional` is computed");
  });

  test.each([
    ["~> 3.100", true],
    ["3.117.0", true],
    [">= 3.0, < 4.0", true],
    ["~> 5.0", false],
    ["~> 4.60", false],
    [">= 3.0", false],
    [">= 4.0, < 5.0", false],
  ])("azurerm %s is refused: %s", async (azurerm, refused) => {
    expect((await inShop({}, { azurerm })).errors.join().includes("needs `>= 4.60, < 6.0`")).toBe(refused);
  });
});
