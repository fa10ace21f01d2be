import { headersFor, wordsIn } from "../c/dialect.ts";
import { languageOf } from "../c/language.ts";
import driver from "./driver.hpp?raw";

/** The names that each header is included for. */
const HEADERS = Object.entries({
  algorithm:
    "sort stable_sort reverse min max min_element max_element find find_if count count_if fill unique lower_bound upper_bound binary_search next_permutation transform all_of any_of equal remove remove_if rotate is_sorted",
  array: "array",
  bitset: "bitset",
  deque: "deque",
  functional: "function greater less",
  iostream: "cin cout cerr endl",
  limits: "numeric_limits",
  list: "list",
  map: "map multimap",
  memory: "unique_ptr shared_ptr make_unique make_shared",
  numeric: "accumulate iota gcd lcm",
  optional: "optional nullopt",
  queue: "queue priority_queue",
  set: "set multiset",
  sstream: "stringstream istringstream ostringstream",
  stack: "stack",
  stdexcept: "exception invalid_argument out_of_range runtime_error logic_error domain_error",
  string: "string to_string stoi stoll getline",
  string_view: "string_view",
  tuple: "tuple make_tuple tie",
  unordered_map: "unordered_map",
  unordered_set: "unordered_set",
  utility: "pair make_pair swap move",
  vector: "vector",
}).map(([header, names]) => ({ header, names: names.split(" ") }));

function libraryFor(source: string, code: string): string[] {
  const [used, own] = [wordsIn(source), wordsIn(code.replace(/\bstd::\w+|^\s*#.*/gm, ""))];
  const lines = HEADERS.flatMap(({ header, names }) => {
    const wanted = names.filter((name) => used.has(name));
    // A name that the code has without `std::` is its own, or is in scope already.
    const bare = wanted.filter((name) => !own.has(name)).map((name) => `using std::${name};`);
    return wanted.length > 0 ? [`#include <${header}>`, ...bare] : [];
  });
  return [...headersFor(source, `${code} bool true false`), ...lines];
}

export default languageOf({
  name: "c++",
  compiler: "g++",
  unit: "jury_unit.cpp",
  sourcePath: /\.(?:cpp|cc|cxx|hpp|hh|h)$/,
  newerStandard: "-std=gnu++2a",
  driver,
  auto: "auto",
  start: (call) => `static jury_status jury_begun = ${call};`,
  libraryFor,
});
