import { CloudOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { List } from '../api/lists.js';
import { Button } from './button.js';
import { Empty, Notice } from './notices.js';

export interface Reading<T> {
  data: T | undefined;
  error: Error | null;
  refetch: () => Promise<unknown>;
}

export function Loading(): ReactNode {
  return (
    <div className="loading" role="status" aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  );
}

interface LoadedProps<T> {
  query: Reading<T>;
  children: (data: T) => ReactNode;
}

/** What was read before stays on the screen when reading it again fails, and is marked so. */
export function Loaded<T>({ query, children }: LoadedProps<T>): ReactNode {
  const { data, error, refetch } = query;
  if (data !== undefined) {
    return (
      <>
        {error && <Notice tone="warning">This may be out of date. {error.message}</Notice>}
        {children(data)}
      </>
    );
  }
  if (!error) return <Loading />;
  return (
    <Empty icon={<CloudOff />} title="This could not be loaded">
      <p role="alert">{error.message}</p>
      <Button onPress={() => void refetch()}>Try again</Button>
    </Empty>
  );
}

interface TableProps {
  label: string;
  /** The cells of the heading row. */
  head: ReactNode;
  children: ReactNode;
}

export function Table({ label, head, children }: TableProps): ReactNode {
  return (
    <div className="table" role="group" aria-label={label} tabIndex={0}>
      <table aria-label={label}>
        <thead>
          <tr>{head}</tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export function ActionsHeading(): ReactNode {
  return (
    <th>
      <span className="unseen">Actions</span>
    </th>
  );
}

interface ListTableProps<T> extends Omit<TableProps, 'children'> {
  list: List<T>;
  empty: ReactNode;
  children: (item: T) => ReactNode;
}

export function ListTable<T>({ list, empty, children, ...table }: ListTableProps<T>): ReactNode {
  return (
    <Loaded query={list}>
      {(items) => (
        <>
          {items.length === 0 ? empty : <Table {...table}>{items.map(children)}</Table>}
          {list.hasNextPage && (
            <div className="more">
              <Button busy={list.isFetchingNextPage} onPress={() => void list.fetchNextPage()}>
                Show more
              </Button>
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}
