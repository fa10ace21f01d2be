import { join } from "node:path";
import { Memo } from "../accuracy/memo.ts";
import type { Commit } from "./choose.ts";
import { withHalts } from "./halts.ts";
import type { Product, Review } from "./product.ts";
import type { SuiteRun, WorkingCopy } from "./working-copy.ts";

export const FORMS = ["with its tests", "without its tests", "reversed"] as const;
export type Form = (typeof FORMS)[number];

/** One review, and what the project's own command says of the same change. */
export interface Observation {
  form: Form;
  review: Review;
  /** The command on the changed tree. It passes on the tree before. */
  after: SuiteRun;
  /** The command on the new code with the old tests. */
  oldTests: SuiteRun;
  /** The command on the old code with the new tests. */
  newTests: SuiteRun;
  /** The commit's tests fail before it and pass after. */
  changesBehaviour: boolean;
  /** The last two are looked into only for a success. */
  delivered?: "passes" | "fails" | "does not apply";
  reach?: "by the tests" | "by other runs" | "none" | "no statement changed";
}

interface Change {
  form: Form;
  base: string;
  tree: string;
  withOldTests: string;
}

/** Runs suites and reviews, and keeps each result, so that a stopped benchmark resumes. */
export class Observer {
  readonly #product: Product;
  readonly #suites: Memo<SuiteRun>;
  readonly #reviews: Memo<Review>;

  constructor(product: Product, results: string) {
    this.#product = product;
    this.#suites = new Memo(join(results, "suites.jsonl"));
    this.#reviews = new Memo(join(results, `reviews-${product.version}.jsonl`));
  }

  /** Why a commit cannot be used, if it cannot. */
  async objectionTo(copy: WorkingCopy, commit: Commit): Promise<string | undefined> {
    for (const [name, tree] of [
      ["it", commit.id],
      ["its parent", commit.parent],
    ] as const) {
      const { passes, complaint = "" } = await this.#suite(copy, commit, tree);
      if (!passes)
        return `the suite does not pass on ${name}: ${complaint.trim().split("\n").at(-1)}`;
    }
    return undefined;
  }

  async observe(copy: WorkingCopy, commit: Commit): Promise<Observation[]> {
    const { id, parent, tests } = commit;
    const [codeOnly, testsOnly] = [copy.mix(id, parent, tests), copy.mix(parent, id, tests)];
    const changesBehaviour = !(await this.#suite(copy, commit, testsOnly)).passes;
    const changes: Change[] = [
      { form: "with its tests", base: parent, tree: id, withOldTests: codeOnly },
      { form: "without its tests", base: parent, tree: codeOnly, withOldTests: codeOnly },
    ];
    if (changesBehaviour) {
      changes.push({ form: "reversed", base: id, tree: testsOnly, withOldTests: testsOnly });
    }

    const observations: Observation[] = [];
    for (const change of changes) {
      const review = await this.#review(copy, commit, change.base, change.tree);
      const after = await this.#suite(copy, commit, change.tree);
      const oldTests = await this.#suite(copy, commit, change.withOldTests);
      const isWhole = change.form === "with its tests";
      const newTests = await this.#suite(copy, commit, isWhole ? testsOnly : change.base);
      const checks = review.status === 0 &&
        after.passes && {
          delivered: await this.#delivered(copy, commit, change, review),
          reach: await this.#reach(copy, commit, change),
        };
      observations.push({
        form: change.form,
        review,
        after,
        oldTests,
        newTests,
        changesBehaviour,
        ...checks,
      });
    }
    return observations;
  }

  async #delivered(
    copy: WorkingCopy,
    commit: Commit,
    { base }: Change,
    { verdict }: Review,
  ): Promise<Observation["delivered"]> {
    const tree = copy.patched(base, verdict?.patch ?? "");
    if (!tree) return "does not apply";
    return (await this.#suite(copy, commit, tree)).passes ? "passes" : "fails";
  }

  async #reach(
    copy: WorkingCopy,
    commit: Commit,
    { base, tree }: Change,
  ): Promise<Observation["reach"]> {
    const halting = withHalts(copy, commit, tree);
    if (!halting) return "no statement changed";
    if (!(await this.#suite(copy, commit, halting)).passes) return "by the tests";
    // The inputs that a review makes up cannot be run from outside, but they too would halt.
    const { verdict } = await this.#review(copy, commit, base, halting);
    return verdict?.outcome === "rejected" ? "by other runs" : "none";
  }

  #suite(copy: WorkingCopy, { id }: Commit, tree: string): Promise<SuiteRun> {
    return this.#suites.answer([id, copy.git("rev-parse", `${tree}^{tree}`)], async () => {
      const complaint = await copy.install(id);
      if (complaint) return { passes: false, passed: [], failed: [], complaint };
      return copy.runSuite(id, tree);
    });
  }

  #review(copy: WorkingCopy, { id }: Commit, base: string, tree: string): Promise<Review> {
    const work = async (): Promise<Review> => {
      const complaint = await copy.install(id);
      if (complaint) throw new Error(`The install failed: ${complaint}`);
      copy.lay(base, tree);
      return this.#product.review(copy.folder);
    };
    // A command that was interrupted has no verdict, and is run again.
    return this.#reviews.answer([base, tree], work, ({ verdict }) => verdict !== undefined);
  }
}
