import { useViewer } from "../viewer/context.ts";

/** Only phrases that stay grammatical. The first rule skips code. */
const ADDRESS = /(`+)[^]*?\1|\b(?:yours?|you want|you(?= gave| chose| saw|[.,]|$))\b/gi;

function ofTheOwner(text: string): string {
  return text.replaceAll(ADDRESS, (words: string, ticks?: string) => {
    if (ticks) return words;
    if (words === "you want") return "they want";
    const owner = words.startsWith("Y") ? "The owner" : "the owner";
    return words.toLowerCase() === "you" ? owner : `${owner}’s`;
  });
}

/** The product's own words speak to whoever filed the case. To anyone else they speak of that person. */
export function useVoice(): (text: string) => string {
  return useViewer().owned ? (text) => text : ofTheOwner;
}
