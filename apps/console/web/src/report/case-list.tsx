import { useState, type ReactNode } from 'react';
import { Button } from '../ui/button.js';
import { countOf } from '../ui/figures.js';
import { Table } from '../ui/loaded.js';

const firstRows = 8;

interface CaseListProps<T> {
  label: string;
  head: ReactNode;
  /** `items` are the latest of `count`. */
  list: { count: number; items: T[] };
  /** Gives the cells of a row. */
  children: (item: T) => ReactNode;
}

export function CaseList<T>({ label, head, list, children }: CaseListProps<T>): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? list.items : list.items.slice(0, firstRows);
  return (
    <>
      <Table label={label} head={head}>
        {shown.map((item, index) => (
          <tr key={index}>{children(item)}</tr>
        ))}
      </Table>
      {list.count > firstRows && (
        <div className="entry">
          <small>The latest {countOf({ count: shown.length, of: list.count })}</small>
          <Button onPress={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Show fewer' : `Show ${list.items.length}`}
          </Button>
        </div>
      )}
    </>
  );
}
