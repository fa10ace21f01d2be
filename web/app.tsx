import { QueryClientProvider } from "@tanstack/react-query";
import { Compass } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { Route, Switch } from "wouter";
import { StartLink } from "./case/absence.tsx";
import { CasePage, SharedPage } from "./case/case-pages.tsx";
import { HomePage } from "./home/home-page.tsx";
import { queryClient } from "./server/query-client.ts";
import { Shell } from "./shell/shell.tsx";
import { CrashBoundary } from "./ui/crash-boundary.tsx";
import { DeadEnd, Loading } from "./ui/placeholder.tsx";
import { Toasts } from "./ui/toasts.tsx";

const SettingsPage = lazy(() => import("./settings/settings-page.tsx"));

export function App(): ReactNode {
  return (
    <QueryClientProvider client={queryClient}>
      <div className="flex h-dvh">
        <Switch>
          <Route path="/s/:token">
            {({ token }) => (
              <main className="flex min-w-0 flex-1 flex-col">
                <CrashBoundary key={token}>
                  <SharedPage token={token} />
                </CrashBoundary>
              </main>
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
  return (
    <Switch>
      <Route path="/" component={HomePage} />
      <Route path="/cases/:id">
        {({ id }) => (
          <CrashBoundary key={id}>
            <CasePage id={id} />
          </CrashBoundary>
        )}
      </Route>
      <Route path="/settings">
        <CrashBoundary>
          <Suspense fallback={<Loading>Opening…</Loading>}>
            <SettingsPage />
          </Suspense>
        </CrashBoundary>
      </Route>
      <Route>
        <DeadEnd icon={Compass} title="No such page" action={<StartLink />}>
          Nothing is at this address. Your cases are in the history.
        </DeadEnd>
      </Route>
    </Switch>
  );
}
