import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Loading, Problem } from "./parts/states.js";
import { SignIn } from "./sign-in.js";
import { adjust, useAddress } from "./state/address.js";
import { openServer } from "./state/api.js";
import { useLoad } from "./state/load.js";
import { SessionContext } from "./state/session.js";
import { Workspace } from "./workspace.js";

export function App(): VNode {
  const address = useAddress();
  const [version, setVersion] = useState(0);
  const server = useLoad(version, openServer);
  const refresh = (): void => setVersion((last) => last + 1);
  const scope =
    address.scope ?? (server.data && (server.data.scopes[0] ?? server.data.access.scopes?.[0] ?? "default"));
  useEffect(() => {
    if (scope !== address.scope) adjust({ scope });
  }, [scope, address.scope]);

  if (server.error?.code === "unauthorized") return <SignIn onGiven={refresh} />;
  if (!server.data || scope === undefined)
    return <main class="gate">{server.error ? <Problem {...server} /> : <Loading />}</main>;
  return (
    <SessionContext.Provider value={{ scope, access: server.data.access, version, refresh }}>
      {/* Nothing of one scope is ever on show under another's name. */}
      <Workspace key={scope} scopes={server.data.scopes} />
    </SessionContext.Provider>
  );
}
