import { useNavigate, useSearch } from '@tanstack/react-router';
import { readTrailSearch, type TrailSearch } from './search';

/** The filters in the address, and a change handler for each. */
export function useFilters() {
  const filters = useSearch({ from: '/trail' });
  const navigate = useNavigate();
  const set = (name: keyof TrailSearch) => (event: { target: { value: string } }) =>
    void navigate({
      to: '/trail',
      search: readTrailSearch({ ...filters, [name]: event.target.value }),
      replace: true,
    });
  return { filters, set };
}
