/** Finds the desk and the person, then opens the screens. */
import { useQuery } from '@tanstack/react-query';
import { RouterProvider } from '@tanstack/react-router';
import { useEffect } from 'react';
import {
  accountsQuery,
  KnownAccounts,
  KnownSession,
  networksQuery,
  sessionQuery,
} from '../api/desk';
import { refusalOf } from '../api/failure';
import { offlineSince, probe, signedOut } from '../api/reach';
import { Awaiting } from '../components/Placeholder';
import { Approve } from '../screens/launch/Approve';
import { Doors } from '../screens/launch/Doors';
import { carryOn, deskQuery } from '../screens/launch/entering';
import { Join } from '../screens/launch/Join';
import { Lobby } from '../screens/launch/Lobby';
import { SignIn, SignInAgain } from '../screens/launch/SignIn';
import { Unreachable } from '../screens/launch/Unreachable';
import { useStore } from '../state/store';
import { settingsQuery } from '../time/zone';
import { router } from './router';

/** Picks up after an outage, and after a sign-in or a sign-out in another tab. */
function followSession() {
  const check = () => {
    if (!offlineSince.get()) void carryOn().catch(() => undefined);
  };
  const stop = new AbortController();
  addEventListener('focus', check, stop);
  addEventListener('offline', () => void probe(), stop);
  stop.signal.addEventListener('abort', offlineSince.subscribe(check));
  return () => stop.abort();
}

function Desk() {
  // Every screen names accounts, so none shows before they are known.
  const [session, accounts] = [useQuery(sessionQuery), useQuery(accountsQuery)];
  const needed = [session, accounts, useQuery(networksQuery), useQuery(settingsQuery)];
  const [refused, offline] = [useStore(signedOut), useStore(offlineSince)];
  useEffect(() => followSession(), []);

  if (accounts.data && needed.every(({ data }) => data)) {
    return (
      <KnownSession value={session.data}>
        <KnownAccounts value={accounts.data}>
          {location.pathname === '/approve' ? <Approve /> : <RouterProvider router={router} />}
          {refused && <SignInAgain />}
        </KnownAccounts>
      </KnownSession>
    );
  }
  if (refused)
    return (
      <Lobby>
        <SignIn />
      </Lobby>
    );
  const error = needed.find(({ error }) => error)?.error;
  if (offline)
    return (
      <Lobby>
        <Unreachable cause={error?.message} />
      </Lobby>
    );
  const refetch = () => Promise.all(needed.map((query) => query.refetch()));
  // A refusal is about to show as the sign-in form.
  const failure = refusalOf(error)?.code === 'unauthenticated' ? undefined : error;
  return (
    <main className="starting">
      <Awaiting query={{ error: failure, refetch }} />
    </main>
  );
}

export function App() {
  const desk = useQuery(deskQuery);
  if (desk.isPending)
    return (
      <main className="starting">
        <Awaiting query={desk} />
      </main>
    );
  if (!desk.data)
    return (
      <Lobby>
        <Doors error={desk.error} />
      </Lobby>
    );
  return location.pathname === '/join' ? <Join /> : <Desk />;
}
