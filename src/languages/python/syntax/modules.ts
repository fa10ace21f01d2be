import type { Modules } from "../../analysis.ts";
import { pythonModules } from "./outline.ts";
import { STANDARD_MODULES } from "./standard-library.ts";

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
const COMMON_PACKAGES = /^(?:pytest|hypothesis|mock|numpy|pandas|scipy|sympy|torch|requests|yaml)$/;

export const modules: Modules = {
  importedBy: pythonModules,
  isStandard: (module) => STANDARD_MODULES.has(module),
  stemOf: (module) => module.slice(module.lastIndexOf(".") + 1),
  localFile(module) {
    const isKnown = STANDARD_MODULES.has(module) || COMMON_PACKAGES.test(module);
    return /^[a-z]\w*$/i.test(module) && !isKnown ? module : undefined;
  },
  packageOf: (module) => /^([A-Za-z]\w*)(?:\.|$)/.exec(module)?.[1],
  installName: (name) => INSTALL_NAMES.get(name) ?? name.toLowerCase().replaceAll("_", "-"),
  impliedBy: (source) =>
    CUSTOMARY_NAMES.filter(([usage]) => usage.test(source)).map(([, name]) => name),
  askedFor: (prose) =>
    /\bpandas (?:data ?frame|series)|\b(?:with|in|using) pandas\b/i.test(prose) ? ["pandas"] : [],
  sharesImports: true,
};
