import { replaceRanges } from "../../core/source/lines.ts";
import { BUILD_FOLDER, mainSource } from "../compiled/definition.ts";
import { compiledLanguage } from "../compiled/compiled-language.ts";
import { headerOf, pieces } from "./syntax/index.ts";

const DEFINES = /^(?:(?:declare|readonly|export)(?: -\w+)* )?\w+=|^(?:shopt|source|\.) |^set -/;
const STOP_AT_FAILURE = `set -E; trap 'jury_stop $? "$BASH_COMMAND"' ERR`;

/** Bash goes on after most of its own errors, so they are looked for in what it says. */
const DRIVER = `
jury_report() { echo "$1 $2" >>"$JURY_RESULT"; }
assertEqual() {
  [ "$1" = "$2" ] || { echo "jury_test: line 0: assertion failed: left is $1 and right is $2" >&2; exit 1; }
}
jury_stop() {
  local step='^(\\(\\(|let ).*(\\+\\+|--|[-+]=)|^[[:alnum:]_]+='
  [[ \${BASH_SOURCE[1]} != */jury_test_* || $2 =~ $step ]] || builtin exit "$1"
}
exit() {
  local status=\${1:-$?}
  [[ $BASH_SUBSHELL != 1 || \${BASH_SOURCE[1]} == */jury_@(test_*|driver) ]] ||
    echo "jury_test: line 0: the code exited early" >&2
  builtin exit "$status"
}
. ${BUILD_FOLDER}/jury_test_$JURY_TEST.sh 2>"$JURY_RESULT.log"
status=$?
grep -E ': line [0-9]+: ' "$JURY_RESULT.log" >&2 || { [ $status = 0 ] && jury_report done 0; } ||
  echo "jury_test: line 0: assertion failed with status $status" >&2
`;

/** The file's functions and settings, on their own lines, without what it does when it is run. */
function definitionsIn(source: string): string {
  const actions = pieces(source).filter(
    (piece) => !headerOf(piece) && (!DEFINES.test(piece.code) || /\$\{?[1-9@]/.test(piece.text)),
  );
  const blanks = actions.map(({ from, text }) => ({
    from,
    to: from + text.length,
    text: text.replace(/./g, ""),
  }));
  return replaceRanges(source, blanks);
}

export default compiledLanguage({
  name: "bash",
  toolchain: "Bash",
  sourcePath: /\.sh$/,
  fault: 'echo "planted""fault" >&2; exit 97',
  hasBareWords: true,
  spelling: { nothing: "", inner: () => "", dress: (_, text) => text },
  diagnostic: /^(?<path>\S+\.sh): line (?<line>\d+): .*/,
  frame: /^(?:\S*\/)?(?<path>\S+\.sh): line (?<line>\d+): /,
  failure: /^\S+: line \d+: (?<message>.*)/m,
  failureType: "ShellError",

  layout: (code) => ({
    main: "jury_code.sh",
    files: {
      "jury_code.sh": mainSource(code),
      jury_driver: DRIVER,
      "definitions/jury_code.sh": definitionsIn(mainSource(code)),
    },
    compile:
      'chmod +x ../../*.sh; for file in *.sh; do bash -O extglob -n "$file" || status=$?; done; exit $status',
    run: ["bash", `${BUILD_FOLDER}/jury_driver`],
    program: ["bash", code.mainFile],
  }),

  test({ index, setup, call }, { harness = "" }) {
    // A call's value is its exit status. A script stops at its first failing command, unless it
    // looks at statuses or sets its own. `set -e` would also stop the code, and stop at `((n++))`.
    const stopping = /\$\?|\bexit\b/.test(setup) ? "" : STOP_AT_FAILURE;
    const steps =
      call === undefined
        ? `${stopping}\n${setup}`
        : `${setup}\nif (${call}\n); then jury_report value 0; else jury_report value $?; fi`;
    const source = `(\n${harness}\n. ${BUILD_FOLDER}/definitions/jury_code.sh\n${steps}\n)\n`;
    return { path: `jury_test_${index}.sh`, source };
  },
});
