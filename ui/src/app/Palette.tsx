import { useNavigate } from '@tanstack/react-router';
import { CircleAlert, CircleHelp, Search } from 'lucide-react';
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
import { Button } from '../components/Button';
import { t } from '../i18n/messages';
import { modifier, useShortcuts } from '../keyboard/shortcuts';
import type { Filters } from '../screens/publications/filters';
import { DESTINATIONS } from './destinations';

function Commands({ onDone }: { onDone: () => void }) {
  const navigate = useNavigate();
  const [q, setQ] = useState('');
  const filter = useFilter({ sensitivity: 'base' });
  const list = (search: Filters) => () => navigate({ to: '/publications', search });
  const commands = [
    ...DESTINATIONS.map(({ to, ...look }) => ({ ...look, run: () => navigate({ to }) })),
    { icon: CircleHelp, label: t('show-uncertain'), run: list({ state: 'uncertain' }) },
    { icon: CircleAlert, label: t('show-needs-action'), run: list({ state: 'needs_action' }) },
  ].filter(({ label }) => filter.contains(label, q));
  if (q) commands.push({ icon: Search, label: t('search-for', { q }), run: list({ q }) });

  return (
    <Autocomplete inputValue={q} onInputChange={setQ}>
      <TextField aria-label={t('palette')} autoFocus>
        <Input placeholder={t('palette-hint')} />
      </TextField>
      <Menu aria-label={t('palette')} onAction={onDone}>
        {commands.map(({ icon: Icon, label, run }) => (
          <MenuItem key={label} id={label} textValue={label} onAction={() => void run()}>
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
  return (
    <>
      <Button
        look="quiet"
        icon={Search}
        keys={`${modifier} K`}
        aria-label={t('palette')}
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
