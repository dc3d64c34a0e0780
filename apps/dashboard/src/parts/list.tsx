import { Group, Pagination, Table, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import type { Page } from "../manager/views.js";
import { useSetting } from "./address.js";
import { Aside } from "./layout.js";
import { counted } from "./words.js";

export interface Column<Row> {
  readonly title: string;
  readonly cell: (row: Row) => ReactNode;
  /** `main` takes the spare width, and heads its row in a narrow window, where the others become labelled lines. */
  readonly kind?: "main" | "number" | "bar" | "action";
}

interface ListProps<Row> {
  readonly label: string;
  readonly rows: readonly Row[];
  readonly keyOf: (row: Row) => string | number;
  readonly columns: readonly (Column<Row> | false)[];
}

export function List<Row>({ label, rows, keyOf, columns: given }: ListProps<Row>) {
  const columns = given.filter((column) => column !== false);
  return (
    <Table aria-label={label} className="list" verticalSpacing={8}>
      <Table.Thead>
        <Table.Tr>
          {columns.map(({ title, kind }) => (
            <Table.Th key={title} scope="col" data-kind={kind}>
              <span>{title}</span>
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map((row) => (
          <Table.Tr key={keyOf(row)}>
            {columns.map(({ title, kind, cell }) => (
              <Table.Td key={title} data-kind={kind} data-title={title}>
                {cell(row)}
              </Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

const MAX_SEARCH_LENGTH = 200;

/** The search and the page of a list that the manager cuts into pages. */
export function useListQuery() {
  const [[search], [page]] = [useSetting("search"), useSetting("page", "1")];
  return { search: search.slice(0, MAX_SEARCH_LENGTH), page: Number(page) };
}

export function Search({ by }: { by: string }) {
  const [search, setSearch] = useSetting("search");
  return (
    <TextInput
      type="search"
      className="search"
      aria-label={`Search by ${by}`}
      placeholder={`Search by ${by}`}
      maxLength={MAX_SEARCH_LENGTH}
      value={search}
      onChange={(event) => setSearch(event.currentTarget.value)}
    />
  );
}

export function Pages({ of: { page, pages, total }, noun }: { of: Page<unknown>; noun: string }) {
  const [, setPage] = useSetting("page", "1");
  return (
    <Group justify="space-between" mt="sm">
      <Aside>{counted(total, noun)}</Aside>
      <Pagination
        size="sm"
        hideWithOnePage
        total={pages}
        value={page}
        onChange={(next) => setPage(String(next))}
        getControlProps={(control) => ({ "aria-label": `${control} page` })}
      />
    </Group>
  );
}
