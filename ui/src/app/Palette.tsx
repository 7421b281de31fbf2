import { useNavigate } from '@tanstack/react-router';
import {
  Ban,
  CalendarRange,
  CircleAlert,
  CircleHelp,
  Copy,
  Hand,
  History,
  Hourglass,
  Route,
  ScrollText,
  Search,
  Zap,
  type LucideIcon,
} from 'lucide-react';
import { useState } from 'react';
import {
  Autocomplete,
  Dialog,
  Input,
  Menu,
  MenuItem,
  Modal,
  ModalOverlay,
  TextField,
  useFilter,
} from 'react-aria-components';
import { useMay } from '../api/desk';
import { webAddress } from '../components/address';
import { Button } from '../components/Button';
import { t } from '../i18n/messages';
import { modifier, useShortcuts } from '../keyboard/shortcuts';
import { useMenuItems } from '../native/menu';
import { breakNews } from '../screens/review/BreakingNews';
import { useDestinations } from './destinations';

function Commands({ onDone }: { onDone: () => void }) {
  const navigate = useNavigate();
  const [q, setQ] = useState('');
  const filter = useFilter({ sensitivity: 'base' });
  const inbox = (tab: string, open?: string) => () =>
    navigate({ to: '/attention', search: { tab, open } });
  const flash = useMay('edit') ? [{ icon: Zap, label: t('flash'), run: breakNews }] : [];
  const commands: { icon: LucideIcon; label: string; run: () => unknown }[] = [
    ...useDestinations().map(({ to, ...look }) => ({ ...look, run: () => navigate({ to }) })),
    ...flash,
    { icon: CircleHelp, label: t('show-uncertain'), run: inbox('uncertain') },
    { icon: Copy, label: t('show-duplicates'), run: inbox('duplicates') },
    { icon: CircleAlert, label: t('show-needs-action'), run: inbox('failed') },
    { icon: Hand, label: t('show-held'), run: inbox('held') },
    { icon: History, label: t('show-old'), run: inbox('held', 'old') },
    { icon: Hourglass, label: t('show-stale'), run: inbox('stale') },
    { icon: Ban, label: t('show-withdrawn'), run: inbox('withdrawn') },
    {
      icon: CalendarRange,
      label: t('show-week'),
      run: () => navigate({ to: '/calendar', search: { view: 'week' } }),
    },
    { icon: Route, label: t('rules'), run: () => navigate({ to: '/settings' }) },
  ].filter(({ label }) => filter.contains(label, q));
  if (q) {
    const search = {
      icon: Search,
      label: t('search-for', { q }),
      run: () => navigate({ to: '/publications', search: { q } }),
    };
    const story = {
      icon: ScrollText,
      label: t('story-of', { q }),
      run: () => navigate({ to: '/trail', search: { tab: 'events', q } }),
    };
    commands.push(...(webAddress(q) ? [story, search] : [search, story]));
  }

  return (
    <Autocomplete inputValue={q} onInputChange={setQ}>
      <TextField aria-label={t('palette')} autoFocus>
        <Input placeholder={t('palette-hint')} />
      </TextField>
      <Menu aria-label={t('palette')} onAction={onDone}>
        {commands.map(({ icon: Icon, label, run }) => (
          <MenuItem key={label} id={label} textValue={label} onAction={run}>
            <Icon />
            <span className="clip">{label}</span>
          </MenuItem>
        ))}
      </Menu>
    </Autocomplete>
  );
}

/** Goes anywhere, or searches the publications, from the keyboard. */
export function Palette() {
  const [open, setOpen] = useState(false);
  useShortcuts({ 'mod+k': () => setOpen(true) });
  useMenuItems({ palette: () => setOpen(true) });
  return (
    <>
      <Button
        look="quiet"
        icon={Search}
        keys={`${modifier} K`}
        aria-label={`${t('palette')} (${modifier} K)`}
        onPress={() => setOpen(true)}
      />
      <ModalOverlay className="scrim" isDismissable isOpen={open} onOpenChange={setOpen}>
        <Modal className="modal">
          <Dialog className="palette" aria-label={t('palette')}>
            <Commands onDone={() => setOpen(false)} />
          </Dialog>
        </Modal>
      </ModalOverlay>
    </>
  );
}
