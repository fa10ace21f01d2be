/** What jurors are told about a language, beyond what holds for all. */
export interface Phrases {
  name: string;
  /** What is written, where that is no function or class. */
  subject?: string;
  /** To a developer: the shape of the file. */
  file?: string;
  /** To a tester, in place of the general instructions. */
  tests?: string;
  /** To a small model, where the start of its reply does not show the form of a test. */
  small?: string;
  /** The starts of a small model's tests, and of its harness. */
  opening?(entry: string | null, mainFile: string): string;
  harness?: string;
}

function assertions(equal: string, more: string): string {
  return `Write each on one line as \`${equal}(call, expected)\`, or as \`assertFails(call)\` where it must fail, with no test function around them. ${more} Where you are unsure of the result, write the call alone.`;
}

function sql(name: string): Phrases {
  return {
    name,
    subject: "query",
    file: `It is one ${name} statement. The tables exist already, so do not create or fill them.`,
    tests:
      "The tables exist, and are empty when each test starts. A test is INSERT statements, then one line that begins `-- expect:` and lists the result's rows, each in parentheses, or says `no rows`. Begin it `-- expect in order:` where the task asks for an order. For a statement that changes a table, list that table's rows afterwards.",
    small:
      "Each test is one INSERT, then a line that begins `-- expect:` and lists the rows of the result in parentheses.",
    opening: () => "INSERT INTO",
    harness: "CREATE TABLE",
  };
}

const PHRASES: Record<string, Phrases> = {
  python: { name: "Python" },
  javascript: { name: "JavaScript" },
  typescript: { name: "TypeScript", file: "It must pass a strict type check." },
  sql: sql("SQLite"),
  postgresql: sql("PostgreSQL"),
  go: {
    name: "Go",
    file: "It has its package clause and its imports, and uses only the standard library.",
    tests: assertions(
      "assertEqual",
      "Leave a nil error out of what is expected, and put several results in parentheses.",
    ),
    opening: (entry) => (entry ? `assertEqual(${entry}(` : ""),
  },
  rust: {
    name: "Rust",
    file: "It uses no crate but std, and the types that it returns derive Debug and PartialEq.",
    tests: assertions("assert_eq!", "The file's items are in scope."),
    opening: (entry) => (entry ? `assert_eq!(${entry}(` : ""),
  },
  java: {
    name: "Java",
    file: "It has its imports and uses only the JDK. A function is a static method of one class.",
    tests: assertions("assertEqual", "The file's methods and java.util are in scope."),
    opening: (entry) => (entry ? `assertEqual(${entry}(` : ""),
  },
  bash: {
    name: "Bash",
    file: "It prints its results, and uses only Bash and the standard Unix tools.",
    tests:
      'Write each on one line as `assertEqual "$(command)" "expected output"`, after any commands that make the files it needs. The file\'s functions are defined, and `bash` with the file\'s name runs it as a script.',
    opening: (entry, mainFile) => `assertEqual "$(${entry ?? `bash ${mainFile}`}`,
  },
};

export function phrasesOf(language: string): Phrases {
  return (Object.hasOwn(PHRASES, language) && PHRASES[language]) || { name: language };
}
