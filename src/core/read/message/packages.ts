import type { Files } from "../../record/files.ts";
import { importedModules } from "../../source/definitions.ts";
import { isScript, languageOf } from "../../source/language.ts";
import { asksForReact, usesPage, usesReact } from "../../../languages/javascript/syntax/page.ts";
import { isStandardModule } from "./standard-library.ts";

const INSTALL_NAMES = new Map(
  Object.entries({
    attr: "attrs",
    bs4: "beautifulsoup4",
    Crypto: "pycryptodome",
    cv2: "opencv-python-headless",
    dateutil: "python-dateutil",
    docx: "python-docx",
    dotenv: "python-dotenv",
    fitz: "pymupdf",
    git: "gitpython",
    jose: "python-jose",
    jwt: "pyjwt",
    mpl_toolkits: "matplotlib",
    OpenSSL: "pyopenssl",
    PIL: "pillow",
    pkg_resources: "setuptools",
    psycopg2: "psycopg2-binary",
    serial: "pyserial",
    skimage: "scikit-image",
    sklearn: "scikit-learn",
    slugify: "python-slugify",
    yaml: "pyyaml",
    zmq: "pyzmq",
  }),
);
const CUSTOMARY_NAMES = [
  [/(?<![\w.])(?:pd\.[A-Za-z_]+\(|df\.(?:groupby|i?loc|merge|apply)\b)/, "pandas"],
  [/(?<![\w.])np\.[a-z_.]+\(/, "numpy"],
] as const;
const TEST_RUNNERS = /^(?:_?pytest|vitest|jest|mocha|@jest\/globals)$/;
/** Almost always a file that the user did not paste. A stranger's package of that name must not stand in. */
const HOMEMADE =
  /^(?:app|common|constants|core|helpers?|lib|main|models?|my_?\w*|settings|solution|src|tests?|utils?|your_?\w*)$/;

/** What the code imports from outside the standard library and itself, by install name. */
export function packagesOf(fileSets: Files[], asked = { language: "", prose: "" }): string[] {
  const files = fileSets.flatMap((set) => Object.entries(set));
  const own = new Set(files.flatMap(([path]) => path.replace(/\.py$/, "").split("/")));
  const packages = new Set(askedFor(asked.prose, asked.language));
  for (const [path, source] of files) {
    const language = languageOf(path);
    for (const name of impliedBy(source, language ?? "")) packages.add(name);
    if (!language || !/import|require/.test(source)) continue;
    for (const module of importedModules(language, source)) {
      const name = packageIn(module, language);
      if (!name || own.has(name) || isStandardModule(name, language)) continue;
      if (TEST_RUNNERS.test(name) || HOMEMADE.test(name)) continue;
      packages.add(language === "python" ? pythonInstallName(name) : name);
    }
  }
  return [...packages].sort();
}

/** What code that is yet to be written is sure to import. */
function askedFor(prose: string, language: string): string[] {
  if (language === "python")
    return /\bpandas (?:data ?frame|series)|\b(?:with|in|using) pandas\b/i.test(prose)
      ? ["pandas"]
      : [];
  return isScript(language) && asksForReact(prose) ? reactPackages(language) : [];
}

/** What a page or a component is tested with, and what a fragment uses without importing it. */
function impliedBy(source: string, language: string): string[] {
  if (language === "python") {
    return CUSTOMARY_NAMES.filter(([usage]) => usage.test(source)).map(([, name]) => name);
  }
  if (!isScript(language) || !usesPage(source)) return [];
  return usesReact(source) ? reactPackages(language) : ["jsdom"];
}

function reactPackages(language: string): string[] {
  const types = language === "typescript" ? ["@types/react"] : [];
  return [
    "jsdom",
    "react",
    "react-dom",
    "@testing-library/dom",
    "@testing-library/react",
    ...types,
  ];
}

function packageIn(module: string, language: string): string | undefined {
  const pattern =
    language === "python" ? /^([A-Za-z]\w*)(?:\.|$)/ : /^((?:@[\w.-]+\/)?\w[\w.-]*)(?:\/|$)/;
  return pattern.exec(module)?.[1];
}

function pythonInstallName(module: string): string {
  return INSTALL_NAMES.get(module) ?? module.toLowerCase().replaceAll("_", "-");
}
