import { join } from "node:path";
import type { Context } from "../stopwatch.js";

export interface Region {
  r_regionkey: bigint;
  r_name: string;
  r_comment: string;
}

export interface Nation {
  n_nationkey: bigint;
  n_name: string;
  n_regionkey: bigint;
  n_comment: string;
}

export interface Supplier {
  s_suppkey: bigint;
  s_name: string;
  s_address: string;
  s_nationkey: bigint;
  s_phone: string;
  s_acctbal: number;
  s_comment: string;
}

export interface Customer {
  c_custkey: bigint;
  c_name: string;
  c_address: string;
  c_nationkey: bigint;
  c_phone: string;
  c_acctbal: number;
  c_mktsegment: string;
  c_comment: string;
}

export interface Part {
  p_partkey: bigint;
  p_name: string;
  p_mfgr: string;
  p_brand: string;
  p_type: string;
  p_size: number;
  p_container: string;
  p_retailprice: number;
  p_comment: string;
}

export interface PartSupp {
  ps_partkey: bigint;
  ps_suppkey: bigint;
  ps_availqty: number;
  ps_supplycost: number;
  ps_comment: string;
}

export interface Order {
  o_orderkey: bigint;
  o_custkey: bigint;
  o_orderstatus: string;
  o_totalprice: number;
  o_orderdate: Date;
  o_orderpriority: string;
  o_clerk: string;
  o_shippriority: number;
  o_comment: string;
}

export interface LineItem {
  l_orderkey: bigint;
  l_partkey: bigint;
  l_suppkey: bigint;
  l_linenumber: number;
  l_quantity: number;
  l_extendedprice: number;
  l_discount: number;
  l_tax: number;
  l_returnflag: string;
  l_linestatus: string;
  l_shipdate: Date;
  l_commitdate: Date;
  l_receiptdate: Date;
  l_shipinstruct: string;
  l_shipmode: string;
  l_comment: string;
}

export function openTables(ctx: Context, folder: string) {
  const table = <Row>(name: string) => ctx.parquet<Row>(join(folder, `${name}.parquet`));
  return {
    regions: table<Region>("region"),
    nations: table<Nation>("nation"),
    suppliers: table<Supplier>("supplier"),
    customers: table<Customer>("customer"),
    parts: table<Part>("part"),
    partSupps: table<PartSupp>("partsupp"),
    orders: table<Order>("orders"),
    lineItems: table<LineItem>("lineitem"),
  };
}

export type Tables = ReturnType<typeof openTables>;
