import type { Goal } from "../../record/intake.ts";
import { asksOf, intentOf } from "./intent.ts";

// A function is often named by one of these words, and then it is called or is the subject.
const NOT_A_NAME = "\\b(?![(`]| (?:returns|gives|should|fails|crashes)\\b)";
const words = (...patterns: string[]): RegExp =>
  new RegExp(`\\b(?:${patterns.join("|")})${NOT_A_NAME}`, "i");

const MEMORY = words(
  "(?:much|less|of|for|in|saves?|reduce(?: the| its)?|more) (?:memory|ram)",
  "(?:memory|ram)[- ](?:us\\w+|footprint|efficient|hungry|hog|consumption)",
  "allocations|constant space|O\\(1\\) (?:space|memory)|space complexity down",
);
const SPEED = words(
  "faster|quicker|slow(?:er|ly|ness)?|sluggish|speed(?: \\w+)? ?up|make \\w+ fast|bottleneck|profil(?:er|ing)",
  "perf(?:ormance|ormant)?|(?:more|be) efficient(?:ly)?|inefficient|(?:optimi|vectori)[sz](?:e|ed|ing|ations?)(?! for (?:read|clar|maint))",
  "quadratic|(?:in|to|be) (?:O\\([\\w ]+(?=\\))|linear time)|time limit exceeded|TLE",
  "(?:does ?n['’]?t|not|won['’]t) scale|(?:reduce|cut|lower|improve) (?:the |its )?(?:run ?time|(?:time )?complexity)",
  "takes (?:ages|too long)|(?:takes|under|within) (?:about |over )?(?:\\d+|an?) ?(?:m?s|sec\\w*|min\\w*|hours?)",
);
const CLARITY = words(
  "refactor(?:ed|ing)?|restructure|clean(?:ed)?(?: \\w+)? ?up|tid(?:y|ied)|simplif(?:y|ied)|shorten(?:ed)?",
  "polish|one-liner|boilerplate|cyclomatic|flatten|declutter|moderni[sz]e|improve(?: this| it| my| the code|d|ments?)|DRY (?:this|it)",
  "cleaner|neater|nicer|simpler|shorter|clearer|readab\\w+|pythonic|idiomatic|maintainable",
  "elegant(?:ly)?|concise(?:ly)?|ugly|messy|clunky|clumsy|awkward|verbose|hard to (?:read|follow|understand|maintain)",
  "(?:much|less|deep|deeply|the|reduce) (?:nest(?:ing|ed)|duplication|repetition)",
  "better way|(?:written|done|make (?:this|it)(?: \\w+)?) better|smaller functions|extract (?:a |the )?(?:helper|function|method)s?",
  "rewrite (?:this|it)(?: \\w+)? (?:using|with|without|as)",
);
const GOALS: [Goal, RegExp][] = [
  ["memory", MEMORY],
  ["speed", SPEED],
  ["clarity", CLARITY],
];
const UNIMPORTANT = /\b\w+ (?:does ?n['’]?t|does not) matter|\b(?:not|don['’]t) care about \w+/gi;
/** Words of complaint that are not about what the code does. */
const NO_FAULT =
  /\b(?:no|not a|any|catch|find) (?:bugs?|regressions?)\b|\bfix (?:the |its )?(?:performance|slowness|speed|memory us\w+|nesting|style)|\bget(?:ting)? (?:a )?(?:time limit|TLE)|\bwithout breaking|\bdo I get\b|\bregression(?= tests?)/gi;
const MISBEHAVES = /\b(?:wrong|supposed to|throws|raises|exception)\b|Error\b|\bshould\b.*\bbut\b/;
const NEW_BEHAVIOUR = words(
  "so (?:that )?it (?!runs|is|['’]s|uses|takes|scales|reads|looks|does ?n)\\w+",
  "add(?! (?:an? |some )?(?:cach|memo|index|comment|doc|type))|support|handle(?! (?:larg|big|long))|accept|take|ignore|allow|implement|extend|port|translate|rename|(?:write|create|build) (?:me )?an?(?! (?:\\w+ ){1,2}version)",
);
const TESTS = "(?:(?:unit|py|doc)[- ]?)?(?:tests?|specs?)(?: cases?| suite| coverage| file)?";
const WANTS_TESTS = new RegExp(
  [
    `\\b(?:write|add|generate|create|need|want|like|give me|produce|come up with|put together) (?:(?!that|to |and|so |the )[\\w-]+ ){0,3}${TESTS}\\b(?!(?: to)? pass| (?:mode|flag|option|parameter|argument))`,
    `^\\W*(?:please |what )?${TESTS}(?: please| for\\b| am I| should|\\W*$)|\\b(?:no|lacks|needs) ${TESTS}\\b|\\buntested\\b`,
    `(?:\\bhow (?:would|do|should|can) (?:you|I|we) |^\\W*(?:please |can you )?)(?:unit[- ])?test (?:this|it|my|the)\\b`,
    `(?:%|\\bfull|\\bincrease|\\bimprove)(?: the)?(?: test| line| branch)? coverage|\\bcover (?:this|it) with`,
  ].join("|"),
  "i",
);
const POINTS_AT_CODE =
  /^\W*(?:(?:please|can you|could you|help me|write|add|some|unit) )*(?:(?:refactor|optimi[sz]e|improve|simplify|make|speed(?: up)?|clean(?: up)?|tidy(?: up)?|tests? for|test) (?:this|it|my|our|the (?:following|attached|code))|(?:my|this) (?:code|function|script) (?:is|takes|uses))\b[^:(]{0,60}:?\s*$/i;

const ASKS_WHAT_MOVED =
  /\bwhat\b[^.?\n]{0,40}\b(?:chang(?:e|ed|es)|alter(?:ed)?|differ\w*)\b|\bequivalent\b|\b(?:same|preserves?|keeps?|changes?|alters?) (?:\w+ )?behaviou?r|\b(?:behave|do|work)s? (?:exactly )?the same|\b(?:break|broke|change|changed) (?:anything|something)|\bsafe to merge|\bregressions?\?/i;
const ASKS_FOR_A_LOOK =
  /^(?:\W|\b(?:please|can you|review|check|look at|thoughts|on|this|my|the|diff|patch|change|edit|commit|pr|refactor|before|after|old|new|original|refactored|version|code)\b)*$/i;

const ABOUT_THE_VERDICT =
  /\b(?:verdict|jury|jurors?|votes?|voted|confiden(?:ce|t)|evidence|winner|win|won|lose|lost|rejected|disqualified|hung|mistrial|verified|supported|chose|chosen|choose|picked|pick|prefer(?:red)?|proposals?|candidates?|dissent|better than|(?:first|second|third|other) (?:answer|one)|answer \w)\b|\b(?:did|do|were|are) you\b|\btests (?:were|was|ran)\b|\b(?:was|were) \w+ (?:checked|tested|run)\b|\bonly (?:low|medium)\b/i;
const QUESTION =
  /^\W*(?:(?:but|and|so|ok|please|can you),? )*(?:why|how|what|which|who|are|did|can I|explain|justify|tell me|show me|I (?:don['’]t|do not) (?:understand|get|see))\b/i;
const BARE_WHY =
  /^\W*(?:(?:but|and|so) )?(?:why(?: not)?(?: (?:is )?(?:that|this|so))?(?: one)?|how come|really)\W*$/i;
const ORDER =
  /(?:[.?!,]\s+|\b(?:can|could|would) you )(?:please |just |now )?(?:change|use|make|fix|add|try|rewrite|switch|do)\b/i;

/** What a message wants done with working code, as far as its words tell. */
export interface Aim {
  goal: Goal | undefined;
  wantsTests: boolean;
  /** It is brief and speaks of "this" or "my" code, so it cannot be met without that code. */
  pointsAtCode: boolean;
  asksWhatMoved: boolean;
  /** It has no words, or none but "review this diff". */
  hasNoTask: boolean;
  /** It questions a verdict, and asks for no change. */
  asksWhy: boolean;
  /** It wants advice, and reports nothing wrong. */
  asksAdvice: boolean;
}

export function aimOf(message: string): Aim {
  // What is asked comes at one end of a long message or the other.
  const prose =
    message.length > 1200 ? `${message.slice(0, 600)}\n${message.slice(-600)}` : message;
  const plain = prose.replace(NO_FAULT, "");
  const isBroken = intentOf(plain).complains || MISBEHAVES.test(plain);
  const keepsBehaviour = !NEW_BEHAVIOUR.test(prose.replace(WANTS_TESTS, ""));
  return {
    goal: isBroken || !keepsBehaviour ? undefined : goalIn(prose),
    wantsTests: WANTS_TESTS.test(prose) && keepsBehaviour && !intentOf(plain).complains,
    pointsAtCode: POINTS_AT_CODE.test(prose),
    asksWhatMoved: ASKS_WHAT_MOVED.test(prose),
    hasNoTask: ASKS_FOR_A_LOOK.test(prose),
    asksWhy:
      BARE_WHY.test(prose) ||
      (QUESTION.test(prose) && ABOUT_THE_VERDICT.test(prose) && !ORDER.test(prose)),
    asksAdvice:
      asksOf(prose) === "question" && !isBroken && !/(?<!\bO)(?<=\w)\(|^\W*why\b/im.test(prose),
  };
}

/** Speed and memory outrank clarity, since "refactor" is also how people ask for them. */
export function goalIn(prose: string): Goal | undefined {
  const wanted = prose.replace(UNIMPORTANT, "");
  return GOALS.find(([, pattern]) => pattern.test(wanted))?.[0];
}
