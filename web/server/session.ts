// All tabs share one cookie, so who is signed in can change under any of them. A page belongs to the
// first person it sees: it is hidden while they are signed out, and is left when another signs in.
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import type { Session } from "../../src/core/api/access.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { forgetDrafts, openDrafts } from "../drafts/drafts.ts";
import { savedKeys, unsave } from "../shell/saved.ts";
import { queryClient } from "./query-client.ts";
import { actOnlyAs, request } from "./request.ts";

/** A revoked or expired key sends no word to a tab that has no socket open. */
const CHECK_MS = 5000;
const NOBODY: Session = { signInRequired: true, user: null };
const SESSION = { queryKey: ["session"], queryFn: fetchSession, retry: false };

const otherTabs = new BroadcastChannel("code-jury.session");
let first: Session["user"] = null;

async function fetchSession(): Promise<Session> {
  const session = await request<Session>("GET", "/api/session").catch((error: unknown) => {
    if (error instanceof Refusal && error.status === 401) return NOBODY;
    throw error;
  });
  const { user, signInRequired } = session;
  if (user && !first) {
    first = user;
    actOnlyAs(user.owner);
    openDrafts(user.owner, !signInRequired);
  }
  if (!user || user.owner === first?.owner) return session;
  leaveFor("/");
  return NOBODY;
}

/** Only a new page is sure to hold nothing that was fetched, typed or begun for this one's person. */
export function leaveFor(address: string): void {
  document.body.hidden = true;
  forgetDrafts();
  for (const key of savedKeys("localStorage", "share.")) unsave("localStorage", key);
  location.replace(address);
}

export function useSession(): UseQueryResult<Session> {
  return useQuery({ ...SESSION, staleTime: Infinity, retryOnMount: false });
}

/** The same, and keeps it true. For the one component that decides what a tab shows. */
export function useWatchedSession(): UseQueryResult<Session> {
  useEffect(() => {
    const watching = new AbortController();
    const { signal } = watching;
    otherTabs.addEventListener("message", () => void checkSession(), { signal });
    // The back button can bring a page back just as it was left, whoever is there by then.
    addEventListener("pagehide", () => (document.body.hidden = true), { signal });
    addEventListener("pageshow", ({ persisted }) => persisted && void showIfKnown(), { signal });
    return () => watching.abort();
  }, []);
  return useQuery({
    ...SESSION,
    refetchInterval: ({ state }) => state.data?.signInRequired !== false && CHECK_MS,
    refetchIntervalInBackground: true,
  });
}

async function showIfKnown(): Promise<void> {
  const { user } = await fetchSession().catch(() => NOBODY);
  if (user) document.body.hidden = false;
  else location.reload();
}

export function checkSession(): Promise<void> {
  return queryClient.refetchQueries({ queryKey: SESSION.queryKey });
}

export function tellOtherTabs(): void {
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel has no target
  otherTabs.postMessage("changed");
}

/** Cloudflare Access asks for a sign-in only when a whole page is loaded. */
export function cameThroughAccess(): boolean {
  return first?.via === "access";
}
