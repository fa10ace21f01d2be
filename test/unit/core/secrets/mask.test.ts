import { describe, expect, it } from "vitest";
import type { Files } from "../../../../src/core/record/files.ts";
import { Catalogue } from "../../../../src/core/secrets/catalogue.ts";
import { maskData } from "../../../../src/core/secrets/mask-data.ts";
import { Masker } from "../../../../src/core/secrets/masker.ts";
import { whyMisplaced } from "../../../../src/core/secrets/misplaced.ts";
import { unmask } from "../../../../src/core/secrets/unmask.ts";

const LONG = "Vq83kfTz01xwLm5r";

function maskerOf(files: Files) {
  const catalogue = new Catalogue();
  for (const [path, text] of Object.entries(files)) catalogue.read(text, path);
  for (const [path, text] of Object.entries(files)) catalogue.trace(text, path);
  const secrets = catalogue.list();
  return { secrets, masker: new Masker(secrets, files) };
}

describe("a file", () => {
  it("gets a placeholder for each secret, wherever that shows, and comes back whole", () => {
    const files = {
      "a.py": `PW = "tiger"\nSK = "${LONG}"\nNOTE = "SECRET_1_HIDDEN"\n`,
      "b.py": `assert join() == "tiger, x${LONG}"  # not tigers\n`,
    };
    const { masker, secrets } = maskerOf(files);
    const masked = maskData({ files }, masker);
    expect(masked.files).toEqual({
      "a.py": 'PW = "SECRET_1_HIDDEN"\nSK = "SECRET_2_HIDDEN"\nNOTE = "SECRET_3_HIDDEN"\n',
      "b.py": 'assert join() == "SECRET_1_HIDDEN, xSECRET_2_HIDDEN"  # not tigers\n',
    });
    expect(unmask(masked.files, secrets)).toEqual(files);
  });

  it("keeps an ordinary word wherever it is not the password", () => {
    const text =
      'shop.open(user="postgres", password="postgres")\nSECRET_KEY = "shop"\nNAME = "shop"\n';
    expect(maskerOf({ "a.py": text }).masker.file("a.py", text)).toBe(
      'shop.open(user="postgres", password="SECRET_1_HIDDEN")\nSECRET_KEY = "SECRET_2_HIDDEN"\nNAME = "shop"\n',
    );
  });
});

describe("output", () => {
  const source = `SK = "${LONG}"\nPW = "tiger"\nDB_PASS = "a\\\\b'é1"\nPWD = "admin"\npassword = "my-password-91"\n`;
  const { masker } = maskerOf({ "a.py": source });

  it.each([
    [
      `assert '${LONG.slice(0, 9)}...${LONG.slice(-8)}' == ''`,
      "assert 'SECRET_1_PART...SECRET_1_PART' == ''",
    ],
    [LONG.split("").reverse().join(""), "SECRET_1_PART"],
    [`Basic ${btoa(`bo:${LONG}`)}`, "Basic Ym86SECRET_1_PART=="],
    ["got tiger, not tigers", "got SECRET_2_HIDDEN, not tigers"],
    [String.raw`b"a\b'\xc3\xa91" a%5Cb'%C3%A91`, 'b"SECRET_3_PART" SECRET_3_PART'],
    ["'admin' is not an admin", "'SECRET_4_HIDDEN' is not an admin"],
    ["KeyError: password", "KeyError: password"],
  ])("%j is masked", (output, masked) => expect(masker.text(output)).toBe(masked));
});

it("masks encoded files and digests in a record, and keeps the record's own words", () => {
  const text = 'PW = "verified"\n';
  const patch = "diff --git a/a b/a\nGIT binary patch\nliteral 9\nQcmX\n\ndiff --git a/b b/b\n";
  const data = {
    outcome: "verified",
    hash: "0123456789abcdef",
    bytes: { "a.py": btoa(text) },
    patch,
  };
  const masked = maskData(data, maskerOf({ "a.py": text }).masker, "salt");
  expect(masked.outcome).toBe("verified");
  expect(masked.hash).not.toBe(data.hash);
  expect(atob(masked.bytes["a.py"])).toBe('PW = "SECRET_1_HIDDEN"\n');
  expect(masked.patch).toBe("diff --git a/a b/a\nBinary files differ\ndiff --git a/b b/b\n");
});

describe("what a model writes", () => {
  const real = `URL = "postgres://app:${LONG}@db/shop"\nHOST = "mail.acme.com"\nPW = "it's 9"\n`;
  const { masker, secrets } = maskerOf({ "a.py": real });
  const before = masker.file("a.py", real);
  const why = (text: string, words = ""): string | undefined =>
    whyMisplaced({ where: "a.py", text, before, origins: [before], words }, secrets);

  it.each([
    ["@db/shop", "@db:5433/shop?timeout=5"],
    ['"SECRET_2_HIDDEN"', 'os.getenv("PW", "SECRET_2_HIDDEN")'],
    ['"SECRET_2_HIDDEN"', 'os.environ["PW"]'],
    ["HOST", "# See https://docs.python.org\nHOST"],
  ])("may turn %s into %s", (from, to) => expect(why(before.replace(from, to))).toBeUndefined());

  it.each([
    ["@db/", "@evil.net/", "changes the host"],
    ["@db/", "@mail.acme.com/", "changes the host"],
    ["mail.acme.com", "evil.net", "changes the host"],
    ['"SECRET_2_HIDDEN"', "'SECRET_2_HIDDEN'", "changes the quotes"],
    ["SECRET_2_HIDDEN", "SECRET_9_HIDDEN", "no whole secret"],
    ["SECRET_1_HIDDEN", "secret_1_hidden", "no whole secret"],
    ["SECRET_2_HIDDEN", "your_password", "destroy"],
    ["SECRET_1_HIDDEN", "****", "destroy"],
  ])("may not turn %s into %s", (from, to, cause) => {
    expect(why(before.replace(from, to))).toContain(cause);
  });

  it("may write the value that the user asked for", () => {
    expect(why(before.replace("SECRET_2_HIDDEN", "apple"), "It should be apple")).toBeUndefined();
  });
});
