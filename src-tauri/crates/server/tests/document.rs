//! The committed OpenAPI document, from which the interface's types are generated.

#[test]
fn the_committed_document_is_what_the_code_declares() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../docs/openapi.json");
    let declared = semel_server::openapi().to_pretty_json().unwrap() + "\n";
    if std::env::var_os("SEMEL_UPDATE_OPENAPI").is_some() {
        std::fs::write(path, &declared).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap();
    assert!(committed == declared, "docs/openapi.json is stale: run this test with SEMEL_UPDATE_OPENAPI=1");
}
