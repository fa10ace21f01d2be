import { LogOut, User } from "lucide-react";
import { type ReactNode, useState } from "react";
import { hasLeftBehindText, hasUnsentText } from "../drafts/drafts.ts";
import { send } from "../server/request.ts";
import { leaveFor, tellOtherTabs, useSession } from "../server/session.ts";
import { Button, TaskButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";

async function signOut(via: string): Promise<void> {
  if (via !== "access") await send("DELETE", "/api/session");
  tellOtherTabs();
  // Cloudflare Access keeps its own session, and ends it at this address.
  leaveFor(via === "access" ? "/cdn-cgi/access/logout" : "/");
}

/** Who is signed in, on a server that asks. */
export function Account(): ReactNode {
  const { signInRequired, user } = useSession().data ?? {};
  const [asking, setAsking] = useState(false);
  if (!signInRequired || !user) return null;
  const stay = (): void => setAsking(false);
  return (
    <div className="flex items-center gap-1.5 pl-3 text-[0.8125rem] text-muted">
      <User />
      <span title={user.owner} className="flex-1 truncate font-medium">
        {user.owner}
      </span>
      <TaskButton
        look="quiet"
        icon={LogOut}
        aria-label="Sign out"
        title="Sign out"
        task={async () =>
          hasUnsentText() || hasLeftBehindText() ? setAsking(true) : signOut(user.via)
        }
      />
      {asking && (
        <Dialog
          title="Sign out, and discard what you typed?"
          description="You have text or files that were not sent. Signing out takes them off this computer."
          onClose={stay}
        >
          <div className="flex justify-end gap-2">
            <Button onClick={stay}>Stay signed in</Button>
            <TaskButton look="danger" task={() => signOut(user.via)}>
              Discard and sign out
            </TaskButton>
          </div>
        </Dialog>
      )}
    </div>
  );
}
