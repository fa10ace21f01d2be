import { expect, it } from "vitest";
import { readSymptom } from "../../../src/core/read/message/symptom.ts";
import { call, useChecks, workspaceFor } from "../checks/checking.ts";

const { check, validate } = useChecks();

const OVERRUN = `#include <stdlib.h>
#include <string.h>
char *copy(const char *text) {
  char *made = malloc(strlen(text));
  return strcpy(made, text);
}
int main(void) { return !copy("abc"); }
`;

it.each([
  "Segmentation fault (core dumped)",
  "==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60\n    #0 0x7f in strcpy ../libsanitizer/asan.cpp:4\n    #1 0x55 in copy /home/ann/solution.c:5",
])("reproduces %j with its kind and line, though a plain build runs on", async (report) => {
  const workspace = workspaceFor("c", OVERRUN);
  const symptom = readSymptom(report, workspace);
  const frames = [{ line: 7 }, { path: "solution.c", line: 5, name: "copy" }];
  expect(await check({ type: "reproduce", workspace, symptom, tests: [] })).toMatchObject({
    attempts: [
      {
        reproduces: true,
        cell: { behaviour: { exception: { type: "heap-buffer-overflow", frames } } },
      },
    ],
  });
});

it("fails nothing for what only the sanitizers need, and says what they left out", async () => {
  const code = `#include <stdio.h>
#include "parts.h"
int deep(int n) { char a[1], b[1], c[1]; a[0] = b[0] = c[0] = 0; return n ? deep(n - 1) + *a : base(); }
int save(void) { FILE *file = fopen("log.txt", "a"); fputs("x", file); return fclose(file); }`;
  const files = { "parts.h": "int base(void);", "parts.c": "int base(void) { return 7; }" };
  const tests = [call("deep(100000)", "7"), call("save()")];
  const { statuses, cells, unchecked } = await validate("c", code, tests, { files });
  expect(statuses).toEqual(["pass", "ran"]);
  expect(cells[1]?.behaviour.files).toEqual({ "log.txt": "x" });
  expect(unchecked).toMatch(/sanitizers needed too much/);
});

it("says so when the sanitizers cannot be linked, and still reports a crash", async () => {
  const code = `#include <stddef.h>
#ifdef __SANITIZE_ADDRESS__
#error There is no runtime.
#endif
int at(int *place) { return *place; }`;
  const { cells, unchecked } = await validate("c", code, [call("at(NULL)"), call("at([1])", "1")]);
  expect(cells).toMatchObject([
    { behaviour: { exception: { type: "SIGSEGV" } } },
    { status: "pass" },
  ]);
  expect(unchecked).toMatch(/libasan/);
});
