import type { EventTypes } from '@makegood/contracts';
import { useQuery } from '@tanstack/react-query';
import { useId, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { request, withQuery } from '../api/request.js';
import { Button } from '../ui/button.js';
import { Input } from '../ui/fields.js';
import { filtersIn, type Filters } from './filters.js';

const actorKinds = {
  person: 'People',
  customer: 'Customers',
  model: 'Models',
  service: 'Services',
};

export function FilterForm({ filters }: { filters: Filters }): ReactNode {
  const [, navigate] = useLocation();
  const [typesId, kindId] = [useId(), useId()];
  const known = useQuery({
    queryKey: ['event-types'],
    queryFn: () => request<EventTypes>('GET', '/v1/audit/event-types'),
    staleTime: Infinity,
  });
  const field = (name: keyof Filters): object => ({ name, defaultValue: filters[name] });
  return (
    <form
      role="search"
      aria-label="Records"
      className="audit-filters"
      onSubmit={(event) => {
        event.preventDefault();
        navigate(withQuery('/audit', filtersIn(new FormData(event.currentTarget))));
      }}
    >
      <Input label="Case id" maxLength={255} {...field('caseId')} />
      <Input label="Order" maxLength={255} {...field('orderId')} />
      <Input label="Event" maxLength={255} list={typesId} {...field('type')} />
      <datalist id={typesId}>
        {known.data?.types.map((type) => (
          <option key={type} value={type} />
        ))}
      </datalist>
      <Input label="Request id" maxLength={255} {...field('requestId')} />
      <Input label="Actor’s id" maxLength={255} {...field('actorId')} />
      <div className="field">
        <label htmlFor={kindId}>Done by</label>
        <select id={kindId} {...field('actorKind')}>
          <option value="">Anyone</option>
          {Object.entries(actorKinds).map(([kind, name]) => (
            <option key={kind} value={kind}>
              {name}
            </option>
          ))}
        </select>
      </div>
      <Input label="First day" type="date" max="9998-12-31" {...field('first')} />
      <Input label="Last day" type="date" max="9998-12-31" {...field('last')} />
      <div className="toolbar">
        <Button type="submit" look="primary">
          Search
        </Button>
        <Button type="reset" onPress={() => navigate('/audit')}>
          Clear
        </Button>
      </div>
    </form>
  );
}
