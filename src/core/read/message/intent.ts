import type { Intake } from "../../record/intake.ts";

const COMPLAINT =
  /\b(?:fix|debug|bug|buggy|panics|(?:does ?n['’]?t|not|won['’]t) (?:compile|type-?check)|broken|breaks|crash(?:es|ed|ing)?|fail(?:s|ed|ing)|hangs|freezes|infinite loop|off[- ]by[- ]one|regression|what['’]?s wrong|is wrong|wrong (?:answer|result|output|value)s?|incorrect(?:ly)?|(?:does ?n['’]?t|does not|is ?n['’]t|not|won['’]t|stopped) work(?:ing)?|never (?:returns|ends|finishes|terminates)|I(?:['’]m| am)? (?:get|got|getting))\b/i;
const DISAPPOINTMENT =
  /\b(?:should|supposed to|expected|instead of|but|wrong|why (?:does|is|do)|error|exception|throws|raises|too slow|times out)\b|Error\b/i;
// A function is often named by one of these verbs, and then it is called or is the subject.
const REQUEST =
  /(?:^|[.:,;!?]\s|\b(?:please|you|now|also|and|to) )(?:add|implement|extend|write|create|build|make|change|convert|port|translate|rewrite|refactor|improve|optimi[sz]e|speed|support|complete|finish|rename|handle|use)\b(?![(`]| (?:is|returns|gives|should|fails|crashes)\b)/im;
const COMPARISON =
  /\bwhich\b[^.?\n]{0,60}\b(?:right|correct|best|better|works?|take|use|pick|trust|keep|ship|wrong)\b|\bwhich one\b|\b(?:compare|judge|pick|choose between)\b|\bwho['’]?s right|\bwho is right/i;
const DOUBT =
  /\b(?:is|are) (?:this|it|that|these|my|the|his|her|their)\b[^.?\n]{0,40}\b(?:right|correct|ok|okay|good|sound|safe|buggy)\b|\b(?:does|will|would) (?:this|it|that)\b[^.?\n]{0,30}\b(?:work|look|hold|handle)|\b(?:review|verify|cross-examine|double[- ]check|sanity[- ]check) (?:this|it|my|the)\b|\bcheck (?:this|it|my|whether|if)\b|\bcan I trust\b|\bany (?:bugs|mistakes|problems)\b|\b(?:correct|right)\?/i;

/** What the words of a message ask for, whatever comes with them. */
export interface Intent {
  /** It says outright that something is broken. */
  complains: boolean;
  /** It could be saying so: "f(2) should be 4". */
  hints: boolean;
  /** It asks for something new. */
  requests: boolean;
  compares: boolean;
  /** It asks whether some code is right. */
  doubts: boolean;
}

export function intentOf(prose: string): Intent {
  const doubts = DOUBT.test(prose);
  const complaint = COMPLAINT.exec(prose);
  const request = REQUEST.exec(prose);
  // In "add a retry for when the call fails", the failure is part of what is asked for.
  const isInsideRequest =
    request &&
    complaint &&
    request.index < complaint.index &&
    !/[.!?\n]/.test(prose.slice(request.index + 2, complaint.index));
  return {
    complains: complaint !== null && (!isInsideRequest || /\b(?:fix|failing|bug)\b/i.test(prose)),
    hints: DISAPPOINTMENT.test(prose),
    requests: request !== null,
    compares: COMPARISON.test(prose),
    doubts,
  };
}

const WANTS_PROSE =
  /\b(?:which|what) (?:[\w-]+ ){0,3}(?:librar(?:y|ies)|framework|package|database|language|tool|orm|architecture|approach|pattern|licen[cs]e)s?\b[^.\n]{0,120}(?:\?|should|best|recommend)|\bshould (?:I|we)\b|\b(?:differences? between|pros and cons|trade-?offs?|best practices?|when to use|do you recommend|better fit|(?:this|it|logic) belong)\b|^\W{0,4}(?:(?:can|could) you |please )?(?:explain|describe|compare)\b|^\W{0,4}(?:why (?:is|are|do|does|would)|how (?:does|would you (?:design|structure))|what(?: is|['’]s| are) (?:an? |the (?:point|purpose|(?:time |space )?complexity))|what does|is it (?:better|worth|a good|bad|safe|ok))|\b(?:vs\.?|versus) [^.\n]{0,80}\?|^[\w -]{2,30} or [\w -]{2,30} for [^.\n(]{0,80}\?/im;
const WANTS_CODE =
  /\b(?:write|implement|code up|show me (?:the )?code|give me (?:a|the) (?:function|code|script|class))\b(?! (?:it|this|my|our)\b)/i;
const SMALL_TALK =
  /^\W{0,4}(?:hi|hello|hey|yo|thanks|thank you|cheers|good (?:morning|evening|afternoon|night)|bye|ok|okay|cool|great|nice)(?: there| a lot| so much| jury)?\W{0,4}$|\b(?:how are you|who are you|what can you do|tell me a (?:joke|story)|(?:poem|haiku|song|essay|story|letter) (?:about|for|to)|capital of|(?:what|how)(?:['’]s| is| will) the weather|recipe for|who (?:won|was|is the)|meaning of life|(?:cook|eat|have) for (?:dinner|lunch)|recommend a (?:good )?(?:movie|film|restaurant|novel))\b/i;
const PROGRAMMING =
  /\b(?:code|coding|function|class|method|script|program\w*|algorithm|api|string|list|array|dict\w*|regex|json|sql|bug|test|return\w*|print\w*|input|output|python|javascript|typescript|library|compute|parse|implement|app|cli)\b|[`{}=]|\w\(/i;

/** For a message with no examples and nothing to fix or judge. When in doubt it asks for code. */
export function asksOf(prose: string): Intake["asks"] {
  if (SMALL_TALK.test(prose) && !PROGRAMMING.test(prose)) return "chat";
  const opening = prose.slice(0, 600);
  const isOrder = WANTS_CODE.test(prose) && !/\bshould (?:I|we) (?:write|implement)/i.test(prose);
  return WANTS_PROSE.test(opening) && !isOrder ? "question" : "code";
}
