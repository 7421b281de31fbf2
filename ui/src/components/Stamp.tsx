import { fullDate, stamp } from '../i18n/time';

export function Stamp({ at }: { at: string }) {
  return (
    <time dateTime={at} title={fullDate(at)}>
      {stamp(at)}
    </time>
  );
}
