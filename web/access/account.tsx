import { LogOut, User } from "lucide-react";
import type { ReactNode } from "react";
import { send } from "../server/request.ts";
import { useSession } from "../server/use-answer.ts";
import { forgetDrafts } from "../shell/saved.ts";
import { TaskButton } from "../ui/button.tsx";

async function signOut(via: string): Promise<void> {
  if (via !== "access") await send("DELETE", "/api/session");
  forgetDrafts();
  // Cloudflare Access keeps its own session, and ends it at this address.
  location.assign(via === "access" ? "/cdn-cgi/access/logout" : "/");
}

/** Who is signed in, on a server that asks. */
export function Account(): ReactNode {
  const { signInRequired, user } = useSession().data ?? {};
  if (!signInRequired || !user) return null;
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
        task={() => signOut(user.via)}
      />
    </div>
  );
}
