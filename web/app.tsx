import { QueryClientProvider } from "@tanstack/react-query";
import { Compass } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { Link, Route, Switch } from "wouter";
import { HomePage } from "./home/home-page.tsx";
import { queryClient } from "./server/query-client.ts";
import { Shell } from "./shell/shell.tsx";
import { buttonClass } from "./ui/button.tsx";
import { CrashBoundary } from "./ui/crash-boundary.tsx";
import { DeadEnd, Loading } from "./ui/placeholder.tsx";
import { Toasts } from "./ui/toasts.tsx";

const CasePage = lazy(() => import("./case/case-page.tsx"));
const SettingsPage = lazy(() => import("./settings/settings-page.tsx"));
const SharedPage = lazy(() => import("./share/shared-page.tsx"));

export function App(): ReactNode {
  return (
    <QueryClientProvider client={queryClient}>
      <div className="flex h-dvh">
        <Switch>
          <Route path="/s/:token">
            {({ token }) => (
              <Lazily>
                <SharedPage key={token} token={token} />
              </Lazily>
            )}
          </Route>
          <Route>
            <Shell>
              <OwnerPages />
            </Shell>
          </Route>
        </Switch>
      </div>
      <Toasts />
    </QueryClientProvider>
  );
}

function OwnerPages(): ReactNode {
  const home = (
    <Link href="/" className={buttonClass("primary")}>
      Start a case
    </Link>
  );
  return (
    <Switch>
      <Route path="/" component={HomePage} />
      <Route path="/cases/:id">
        {({ id }) => (
          <Lazily key={id}>
            <CasePage id={id} />
          </Lazily>
        )}
      </Route>
      <Route path="/settings">
        <Lazily>
          <SettingsPage />
        </Lazily>
      </Route>
      <Route>
        <DeadEnd icon={Compass} title="No such page" action={home}>
          Nothing is at this address. Your cases are in the history.
        </DeadEnd>
      </Route>
    </Switch>
  );
}

function Lazily({ children }: { children: ReactNode }): ReactNode {
  return (
    <CrashBoundary>
      <Suspense fallback={<Loading>Opening…</Loading>}>{children}</Suspense>
    </CrashBoundary>
  );
}
