import type { ReactNode } from 'react';
import { t } from '../../i18n/messages';
import './launch.css';

/** The frame of everything that comes before the desk. */
export function Lobby({ children }: { children: ReactNode }) {
  return (
    <main className="lobby">
      <header>
        <span className="logo" />
        <h1>Semel</h1>
        <p className="soft">{t('tagline')}</p>
      </header>
      {children}
    </main>
  );
}
