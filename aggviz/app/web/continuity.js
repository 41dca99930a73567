// The tab's record of its session and of its tables' names. Session storage outlasts a reload, and ends with the tab.

const RECORD = "aggviz tables";

export default function ({ data, setStateValue }) {
  const { session, inherited } = data;
  const tables = JSON.parse(data.tables);
  const record = JSON.parse(sessionStorage.getItem(RECORD));
  const hadTables = record && Object.values(record.tables).some((table) => table.name);
  if (hadTables && record.session !== session && !inherited) {
    setStateValue("record", { ...record, heir: session });
  } else {
    sessionStorage.setItem(RECORD, JSON.stringify({ session, tables }));
  }
}
