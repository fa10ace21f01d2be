import type { CaseKind } from "../record/intake.ts";
import { build } from "./build.ts";
import { fix } from "./fix.ts";
import { improve } from "./improve.ts";
import { judge } from "./judge.ts";
import type { Kind } from "./kind.ts";
import { review } from "./review.ts";
import { test } from "./test.ts";

export const KINDS: Record<CaseKind, Kind> = { build, fix, judge, improve, review, test };
