// The tab's record of its session and of its tables' names. Session storage outlasts a reload, and ends with the tab.

const RECORD = "aggviz tables";

// Streamlit does not always run the page after reconnecting, and a new session drops what an old fragment sends.
function onReconnection(attribute, report) {
  const app = document.querySelector(`[${attribute}]`);
  const observer = new MutationObserver(() => {
    if (app.getAttribute(attribute) === "CONNECTED") report();
  });
  observer.observe(app, { attributeFilter: [attribute] });
  return observer;
}

export default function ({ parentElement, data, setStateValue }) {
  parentElement.observer?.disconnect();
  parentElement.observer = onReconnection(data.connectionAttribute, () => setStateValue("reconnected", Date.now()));
  const { session, tables, inherited } = data;
  const record = JSON.parse(sessionStorage.getItem(RECORD));
  const hadTables = record && Object.values(record.tables).some((table) => table.name);
  if (hadTables && record.session !== session && !inherited) {
    setStateValue("record", { ...record, heir: session });
  } else {
    sessionStorage.setItem(RECORD, JSON.stringify({ session, tables }));
  }
  return () => parentElement.observer.disconnect();
}
