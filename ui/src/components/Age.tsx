import { age, fullDate, useNow } from '../i18n/time';

export function Age({ at }: { at: string }) {
  return (
    <time dateTime={at} title={fullDate(at)}>
      {age(at, useNow())}
    </time>
  );
}
