import { chance } from "./chance.ts";

const STRINGS = [
  ...["a", "b", "ann", "Bob", "a-b", "a b", "a!", "", " a ", "a,b", "10", "9", "1.50", "010", "1e3", "-0", "0x10"],
  ...[
    "true",
    "1",
    "é",
    "e\\u0301",
    "\\u0301",
    "ß",
    "İ",
    "終",
    "\\uff5e",
    "😀",
    "a\\n",
    "a\\r\\n",
    "\\u0085a",
    'a\\"',
    "/a/",
  ],
];
const NUMBERS = "0 1 2 3 9 10 80 443 -1 -7 1.5 0.1 0.25 1e3 1e21 0.0000001 1234567 12345678901 9007199254740993".split(
  " ",
);
const YAML_SCALARS = [
  ..."010 08 0o17 0x1F 0b11 1_000 1.50 1. .5 1e3 +1 -0 -5 12 no No nO y N on OFF yes true null ~ .inf 1:30".split(" "),
  ..."2024-01-02 10.0.0.0/8 1.2.3 amy é 'no' '010' a:b 3rd -x 12345678901234567890 0.10 00".split(" "),
  ...["a b", "!!str 1", "2001-12-14 21:59:43", "", "a # c"],
];
const JSON_TEXTS = [
  '[1, 1.50, "a", null]',
  '{"b": 1, "a": [true]}',
  '{"a": 1, "a": "x"}',
  "1e2",
  "-0",
  "12345678901234567890",
  "[",
  '"e\\u0301"',
  ...["", "{a}", "[1,]", '{"a": 1,}', "{}}", "1 x", "01", "'a'", '{"a" 1}', "[1 2]", "nul", '"\t"', "\ufeff1", "[1}"],
];

const CIDRS = [
  ..."10.0.0.0/8 10.1.2.3/16 192.168.0.0/24 172.16.4.0/30 10.0.0.1/32 0.0.0.0/0 255.255.255.0/24 1.0.0.0/8".split(" "),
  ..."fd00::/8 2001:DB8:0:0:1::/80 2600:1f18:0:ab00::/56 ::/0 ::1/128 1:0:0:2:0:0:0:3/126 1:2:3:4:5:6:7::/112".split(
    " ",
  ),
  ..."010.0.0.0/8 10.0.0.0/08 10.0.0.0/33 10.0.0/8 10.0.0.256/8 10.0.0.0 fd00:::/8 fd00::/129 ::ffff:0:0/96".split(" "),
  ..."::ffff:1.2.3.4/120 fe80::%e/64 00fd0::/8 ::fffe:0:0/95 10.0.0.0/+8 1::2:3:4:5:6:7:8/64 0.0.0.0/8".split(" "),
];
const PATTERN_ATOMS = [
  ...String.raw`a b n - . . \\d \\w \\W \\s \\S [a-c] [^a] [[:alpha:]] [[:^digit:]] \\pL \\p{Lu} \\. é \\x61 \\Qa!\\E`.split(
    " ",
  ),
  ...String.raw`^ $ \\b \\B \\A \\z (?i) (?s) (?m) (?U) \\1 (?=a) [ a{,2} []a] \\n`.split(" "),
];
const PROSE = [
  "ann-bob 10",
  "banana",
  "a.b_c d",
  "Ann\\nBob\\n",
  "a  b",
  "/a/b/../c//",
  "a/b.txt",
  "<a>&",
  "\\ta",
  "\\n",
  " a\\n\\nb",
];
const CSV_CELLS = ["a", "b", "1", "", " a", '"a,b"', '"a""b"', '""', '"a\nb"', 'a"b', '"a" ', "é", "#"];
const TEMPLATE_TEXTS = [
  "a",
  " ",
  "  b ",
  "\n",
  "\n  ",
  "\n\n",
  " \n\t",
  "\n    c\n",
  "$ ",
  "$\n",
  "%\n  ",
  "$$ ",
  "\u0085",
  "\ufeff",
  "% ",
  "$${x}",
  "%%{x}",
  "\u00a0",
  "\r\n",
];

/** What the file functions read. */
export const FILES = {
  "plain.txt": "é <a>\r\n",
  "latin.txt": Buffer.from([0x61, 0xe9]),
  "marked.txt": "\ufeffa",
  "apart.txt": "e\u0301",
  "one.tftpl": "${a}",
  "lines.tftpl": "%{ for k, v in b ~}\n  ${k}=${v}\n%{~ endfor }\n${upper(a)} \\n $${a}\n",
  "choice.tftpl": '%{ if a == "a" }${jsonencode(b)}%{ else }${a}%{ endif }',
  "unused.tftpl": "%{ if false }${c}%{ endif }a",
  "outside.tftpl": "${try(var.sizes.a, 1)}a",
  "nested.tftpl": '${file("plain.txt")}${templatefile("one.tftpl", { a = a })}',
};

/** The parameters of each function, by the kind of value that suits them, and the kind that it gives. */
export const FUNCTIONS = {
  string: {
    ...{
      lower: "string",
      upper: "string",
      trimspace: "string",
      chomp: "string",
      tostring: "scalar",
      abspath: "string",
    },
    ...{ trimprefix: "string string", trimsuffix: "string string", replace: "string string string" },
    ...{ join: "string scalars", format: "pattern scalar", coalesce: "scalar scalar" },
    ...{ jsonencode: "any", yamlencode: "any", title: "prose", strrev: "prose", trim: "prose string" },
    ...{
      substr: "prose offset offset",
      indent: "small prose",
      basename: "prose",
      dirname: "prose",
      pathexpand: "prose",
    },
    ...{ base64encode: "prose", base64decode: "base64", urlencode: "prose", uuidv5: "namespace prose" },
    ...{ md5: "scalar", sha1: "prose", sha256: "prose", sha512: "prose", base64sha256: "prose", base64sha512: "prose" },
    ...{ cidrhost: "cidr position", cidrsubnet: "cidr bits position", cidrnetmask: "cidr" },
    ...{ file: "path", filebase64: "path", filemd5: "path", filesha1: "path", filesha256: "path", filesha512: "path" },
    ...{ filebase64sha256: "path", filebase64sha512: "path", templatefile: "path variables" },
    templatestring: "template variables",
  },
  number: {
    ...{ length: "any", floor: "number", ceil: "number", min: "number number", max: "number number" },
    ...{ tonumber: "scalar", abs: "number", signum: "number", pow: "number small", parseint: "digits base" },
    ...{ sum: "numbers", index: "scalars scalar" },
  },
  bool: {
    ...{ startswith: "string string", endswith: "string string", strcontains: "string string", tobool: "scalar" },
    ...{ contains: "scalars scalar", anytrue: "bools", alltrue: "bools", can: "any", fileexists: "path" },
  },
  list: {
    ...{ concat: "list list", flatten: "list", tolist: "list", toset: "list", distinct: "list", reverse: "list" },
    ...{ compact: "scalars", sort: "scalars", keys: "map", values: "map", slice: "list small small" },
    ...{ setunion: "scalars scalars", setsubtract: "scalars scalars", setintersection: "scalars scalars" },
    ...{ setproduct: "list list", range: "small small", split: "string string", formatlist: "pattern scalars" },
    ...{ coalescelist: "list list", chunklist: "list small", matchkeys: "pair pair pair", csvdecode: "csv" },
    ...{ regexall: "regex prose", cidrsubnets: "cidr bits bits bits" },
  },
  map: { merge: "map map", tomap: "map", zipmap: "scalars list", transpose: "groups" },
  any: {
    ...{ element: "list small", one: "list", lookup: "map key any", try: "any any", coalesce: "any any" },
    ...{ jsondecode: "json", yamldecode: "yaml", sensitive: "any", nonsensitive: "any", regex: "regex prose" },
  },
};

/** Each has a type that its value alone does not show. Those in `HIDDEN` reach only the engine. */
const VARIABLES = {
  no_strings: ["list", "list(string)", "[]"],
  no_set: ["list", "set(string)", "null"],
  no_list: ["list", "list(string)", "null"],
  no_string: ["string", "string", "null"],
  no_map: ["map", "map(string)", "{}"],
  ports: ["list", "set(number)", '[443, "80", 9, 1.5, -1]'],
  flags: ["list", "set(bool)", '[true, "false"]'],
  texts: ["list", "set(string)", '[10, 9, "é", "Z", true]'],
  mixed: ["list", "list(any)", '[2, "a", true]'],
  people: [
    "list",
    "set(object({ a = number, b = optional(string, 1) }))",
    '[{ a = 9 }, { a = 30, b = "x" }, { a = 1, c = 2 }]',
  ],
  groups: ["list", "set(list(string))", '[["b"], [], ["a", "c"], ["a"]]'],
  tags: ["list", "set(map(number))", "[{ b = 1 }, {}, { a = 2, b = 1 }, { a = 10 }]"],
  sizes: ["map", "map(number)", '{ b = "1.50", a = 2 }'],
  loose: ["map", "map(any)", '{ b = 1, a = "x" }'],
  service: [
    "map",
    'object({ a = optional(object({ a = optional(number, "1"), b = optional(set(string), ["b", 1]) }), {}), b = optional(string), c = optional(bool, true) })',
    "{ c = null }",
  ],
  services: [
    "map",
    'map(object({ a = optional(list(object({ a = optional(string, "x") })), [{}]), b = optional(map(number), { a = "2" }) }))',
    "{ a = {}, b = { a = [{ a = null }, null, { a = 1 }], b = {} }, c = null }",
  ],
  templates: [
    "map",
    "map(string)",
    JSON.stringify({ a: "$${a}", b: "%%{ for v in b }$${v},%%{ endfor }", c: "$${a} $${c}" }),
  ],
  secret_text: ["string", "string", '"a-b"', "sensitive = true"],
  secret: ["list", "list(string)", '["b", "a"]', "sensitive = true"],
  hidden_string: ["string", "string", '"a"'],
  hidden_set: ["list", "any", '["b", "a"]'],
  hidden_bool: ["bool", "bool", "true"],
};

const isHidden = (name) => name.startsWith("hidden");
export const HIDDEN = Object.entries(VARIABLES).flatMap(([name, [, , value]]) =>
  isHidden(name) ? `-var=${name}=${name === "hidden_string" ? "a" : value}` : [],
);
export const DECLARATIONS = Object.entries(VARIABLES)
  .map(
    ([name, [, type, value, more = ""]]) =>
      `variable "${name}" {\n  type = ${type}\n  ${isHidden(name) ? "" : `default = ${value}`}\n  ${more}\n}\n`,
  )
  .join("");

/** `count` expressions, mostly well typed and sometimes not. */
export function expressions(seed, count) {
  const { pick, odds, some } = chance(seed);
  const quoted = (text) => JSON.stringify(text);
  const yaml = () => {
    const scalar = () => pick(YAML_SCALARS);
    return pick([
      () => some(1, 3, () => `- ${scalar()}\n`).join(""),
      () => `${scalar()}: ${scalar()}\nb:\n  - ${scalar()}\n`,
      () => `[${scalar()}, {a: ${scalar()}}]`,
      () =>
        `base: &base\n  a: ${scalar()}\n  b: 1\nmore:\n${pick(["  a: 2\n  <<: *base", "  <<: *base\n  a: 2", "  c: *base"])}\n`,
      () => `${pick(["---\n", "# c\n", ""])}a: ${pick(["|", ">", "|-", ">+", ""])}\r\n  ${scalar()}\r\n  b\r\n`,
    ])();
  };
  const items = (make) => `[${some(0, 4, make).join(", ")}]`;
  const verb = () =>
    `%${pick(["", "", "", "-", "0", "+", " ", "#", "-0", "+0"])}${pick(["", "", "3", "12"])}${pick(["", "", "", ".0", ".1", ".2", ".20"])}${pick(["", "", "", "", "[1]", "[2]"])}${pick([..."vvvsssqddxXobffeEgGt%"])}`;
  const regex = (depth = 2) =>
    some(1, 3, (n) => {
      const atom = pick(odds(0.7) ? PATTERN_ATOMS.slice(0, 14) : PATTERN_ATOMS);
      const group = () =>
        `(${pick(["", "", "?:", `?P<n${depth}${n}>`])}${regex(depth - 1)}${odds(0.3) ? `|${regex(0)}` : ""})`;
      return (
        (depth > 0 && odds(0.25) ? group() : atom) +
        pick(["", "", "", "*", "+", "?", "*?", atom === "$" ? "" : "{1,2}"])
      );
    }).join("");
  const words = () =>
    `"${some(1, 40, () => pick(["word", "a", "longer-word", "é", '\\"', ""]) + (odds(0.03) ? "\\n" : " ")).join("")}${pick(["", "z"])}"`;
  const nested = (depth) =>
    pick([
      words,
      () => make(pick(["prose", "scalar"]), 0),
      ...(depth > 0
        ? [
            () => items(() => nested(depth - 1)),
            () => `{ ${some(0, 3, () => `${odds(0.9) ? literals.string() : words()} = ${nested(depth - 1)}`)} }`,
          ].flatMap((one) => [one, one])
        : []),
    ])();
  /** The inside of a heredoc. */
  const lines = (depth, names) =>
    some(1, 4, () => {
      const tag = (sign, code) => `${sign}{${pick(["", "", "~"])} ${code} ${pick(["", "", "~"])}}`;
      const body = (...more) => lines(depth - 1, [...names, ...more]);
      const directives = [
        () =>
          `${tag("%", `if ${make("bool", 0, names)}`)}${body()}${odds(0.5) ? tag("%", "else") + body() : ""}${tag("%", "endif")}`,
        () =>
          `${tag("%", `for i${depth}, t${depth} in ${make(pick(["scalars", "scalars", "map"]), 0)}`)}${body(`i${depth}`, `t${depth}`)}${tag("%", "endfor")}`,
      ];
      const text = () => pick(TEMPLATE_TEXTS);
      return pick([text, text, text, () => tag("$", make("scalar", 0, names)), ...(depth > 0 ? directives : [])])();
    }).join("");
  const literals = {
    string: () => `"${pick(odds(0.5) ? STRINGS.slice(0, 7) : STRINGS)}"`,
    number: () => pick(odds(0.6) ? NUMBERS.slice(0, 8) : NUMBERS),
    bool: () => pick(["true", "false"]),
    small: () => pick(["0", "0", "1", "1", "2", "3", "-1"]),
    key: () => pick(['"a"', '"b"', '"c"']),
    pattern: () => (odds(0.5) ? `"${verb()}"` : pick(['"%s"', '"a%v"', '"%d-"', '"%03d"', '"%s%s"', '"%q"', '"x"'])),
    offset: () => pick(["0", "1", "2", "5", "-1", "-2", "-20", "20", '"1"']),
    cidr: () => `"${pick(odds(0.6) ? CIDRS.slice(0, 15) : CIDRS)}"`,
    bits: () => pick(["1", "2", "2", "4", "4", "8", "8", "0", "16", "33", "64", "-1", '"3"']),
    position: () =>
      pick(["0", "0", "1", "2", "3", "5", "255", "256", "65536", "4294967296", "-1", "-4", "-257", '"1"']),
    base64: () =>
      pick([
        '"YQ=="',
        '"w6k="',
        '"ZcyB"',
        '"YQ"',
        '"YR=="',
        '"Y\\nQ=="',
        '"/w=="',
        '"Y==="',
        '""',
        '"YQ-_"',
        '"77u/YQ=="',
      ]),
    namespace: () => pick(['"dns"', '"url"', '"oid"', '"x500"', '"743AC3C0-3bf7-4a5b-9e6c-59360447c757"', '"a"']),
    digits: () =>
      pick(['"10"', '"-fF"', '"+7"', '"-0"', '"0x1"', '"1_0"', '"z"', '""', '"011"', '"99999999999999999999"']),
    base: () => pick(["2", "10", "10", "16", "16", "36", "62", "1"]),
    path: () => `"${pick(["", "./", "${path.module}/"])}${pick([...Object.keys(FILES), "gone", "."])}"`,
    template: () => pick(["var.templates.a", "var.templates.b", 'var.templates["c"]', "var.secret_text", '"a"']),
    pair: () => `[${some(2, 2, () => pick(['"a"', '"a"', '"b"', '"1"', "1"]))}]`,
    regex: () => `"${regex()}"`,
    csv: () => {
      const row = () => some(2, odds(0.1) ? 3 : 2, () => pick(odds(0.6) ? CSV_CELLS.slice(0, 4) : CSV_CELLS)).join();
      const rows = [odds(0.7) ? "a,b" : row(), ...some(0, 3, row)];
      return quoted(
        odds(0.1)
          ? some(1, 3, () => pick(CSV_CELLS)).join("\n")
          : rows.join(pick(["\n", "\r\n", "\n\n"])) + pick(["", "\n"]),
      );
    },
    json: () => quoted(pick(JSON_TEXTS)),
    yaml: () => quoted(yaml()),
  };
  const scalarKind = () => pick(["string", "string", "number", "bool"]);

  function make(wanted, depth, names = []) {
    const inner = (kind, more = []) => make(kind, depth - 1, [...names, ...more]);
    if (odds(0.015)) return "null";
    if (wanted === "bools") return items(() => inner("bool"));
    if (wanted === "numbers") return items(() => inner("number"));
    if (wanted === "prose") return odds(0.5) ? `"${pick(PROSE)}"` : inner("string");
    if (wanted === "groups") return `{ a = ${inner("scalars")}, b = ${inner("scalars")} }`;
    if (wanted === "variables") return `{ a = ${inner("scalar")}, b = ${inner(pick(["scalars", "map"]))} }`;
    if (wanted === "scalars") {
      const kind = odds(0.8) ? scalarKind() : "scalar";
      return odds(0.7) ? items(() => inner(kind)) : inner("list");
    }
    const anyKind = () => pick([scalarKind(), "list", "list", "map"]);
    const kind = wanted === "scalar" ? scalarKind() : wanted === "any" || odds(0.02) ? anyKind() : wanted;
    if (!(kind in FUNCTIONS)) return literals[kind]();
    if (names.length > 0 && odds(0.35)) return pick(names);
    const variable = () => `var.${pick(Object.keys(VARIABLES).filter((name) => VARIABLES[name][0] === kind))}`;
    const literal = () => {
      if (kind === "map")
        return `{ ${some(0, 3, () => `${odds(0.7) ? literals.key() : literals.string()} = ${inner(depth > 0 ? "any" : "scalar")}`).join(", ")} }`;
      if (kind !== "list") return literals[kind]();
      const [one, two] = [scalarKind(), scalarKind()];
      const shapes = [
        () => inner(one),
        () => inner(one),
        () => inner("scalar"),
        () => `{ a = ${inner(one)}, b = ${inner(two)} }`,
        () => `[${inner(one)}, ${inner(two)}]`,
        () => items(() => inner(one)),
      ];
      return items(pick(depth > 0 ? [...shapes, () => inner("any")] : shapes));
    };
    if (depth <= 0) return kind !== "number" && odds(kind in literals ? 0.05 : 0.35) ? variable() : literal();
    const call = (table) => () => {
      const [name, parameters] = pick(Object.entries(table));
      const args = parameters.split(" ").map((parameter) => inner(parameter));
      return `${name}(${(odds(0.03) ? args.slice(1) : odds(0.03) ? [...args, args.at(-1)] : args).join(", ")})`;
    };
    const [k, v] = [`k${depth}`, `v${depth}`];
    const loop = () => `for ${k}, ${v} in ${inner(pick(["list", "list", "map"]))} :`;
    const filter = () => (odds(0.25) ? ` if ${inner("bool", [k, v])}` : "");
    const operation = (operators, side) => () => `(${inner(side)} ${pick(operators.split(" "))} ${inner(side)})`;
    const own = {
      string: [() => `"${pick(["", "e", " "])}\${${pick(["", "~"])} ${inner("scalar")} }\${${inner("scalar")}}"`],
      number: [
        operation("+ - * / %", "number"),
        () => `floor(${inner("number")} / ${inner("number")}${pick(["", " % 2"])})`,
        () => `(-${inner("number")})`,
      ],
      bool: [
        operation("== !=", "any"),
        operation("< <= > >=", "number"),
        operation("&& ||", "bool"),
        () => `!${inner("bool")}`,
      ],
      list: [
        () => `[${loop()} ${inner("any", [k, v])}${filter()}]`,
        () => `(${inner("any")})[*]${pick(["", ".a"])}`,
        () => `toset(${inner("list")})`,
      ],
      map: [
        () =>
          `{ ${loop()} ${pick([k, v, inner("string", [k, v])])} => ${inner("any", [k, v])}${pick(["", " ..."])}${filter()} }`,
        () => `merge(${items(() => inner("map"))}...)`,
      ],
    };
    const access = () =>
      pick([
        () => `(${inner("list")})[${inner("small")}]`,
        () => `(${inner("map")}).a`,
        () => `(${inner("any")})[${inner("scalar")}]`,
      ])();
    const conditional = () => `(${inner("bool")} ? ${inner(wanted)} : ${inner(wanted)})`;
    const general = wanted === "any" ? [call(FUNCTIONS.any), call(FUNCTIONS.any), call(FUNCTIONS.any), access] : [];
    return pick([...Array(4).fill(call(FUNCTIONS[kind])), ...own[kind], ...general, conditional, literal])();
  }

  const replacement = () =>
    some(0, 3, () => pick(["-", "x", "$1", "$${1}", "$2", "$0", "$n20", "$$ ", "$ ", "$01", "é"])).join("");
  const anyCall = () => {
    const [name, parameters] = pick(Object.values(FUNCTIONS).flatMap(Object.entries));
    return `${name}(${parameters.split(" ").map((parameter) => make(parameter, pick([0, 0, 1])))})`;
  };
  /** These have more cases than chance would reach from the top. */
  const focused = [
    ...Array(6).fill(anyCall),
    () => `yamldecode(${literals.yaml()})`,
    () => `${pick(["yamlencode", "yamlencode", "jsonencode"])}(${nested(3)})`,
    () =>
      `format("${verb()}|${pick(["", "", "%%", "%[1]v"])}", ${make(pick(["number", "number", "scalar", "any"]), 0)})`,
    () => `replace(${make("prose", 0)}, ${odds(0.1) ? '""' : `"/${regex()}/"`}, "${replacement()}")`,
    () => `${pick(["regex", "regexall"])}(${literals.regex()}, ${make("prose", 0)})`,
    () => `(<<${pick(["-", "-", ""])}END\n${pick(["", "  ", "    "])}${lines(2, [])}\n  END\n)`,
    () => `"${lines(2, []).replace(/[\r\n]/g, (end) => quoted(end).slice(1, -1))}"`,
    () =>
      pick([
        `cidrsubnet(${literals.cidr()}, ${literals.bits()}, ${literals.position()})`,
        `cidrsubnets(${literals.cidr()}, ${some(1, 4, literals.bits)})`,
      ]),
  ];

  return Array.from({ length: count }, () => (odds(0.5) ? pick(focused)() : make("any", pick([1, 1, 2, 2, 3]))));
}
