import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Access } from "./api.js";

export interface Session {
  scope: string;
  access: Access;
  /** Goes up with each write, so that whatever is on show is read again. */
  version: number;
  refresh(): void;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new TypeError("There is no session yet.");
  return session;
}
