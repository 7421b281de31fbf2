//! Serves a router on a loopback port, and lets a handler close the connection instead of answering.

use std::{io, net::Ipv4Addr};

use axum::{
    Extension, Router,
    response::{IntoResponse, Response},
};
use hyper::{
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{rt::TokioIo, service::TowerToHyperService};
use tokio::{
    net::{TcpListener, TcpStream},
    task::JoinSet,
};
use tokio_util::task::AbortOnDropHandle;

/// Dropping it closes the port and every open connection.
pub(crate) type Serving = AbortOnDropHandle<()>;

/// Returned by a handler, it closes the socket without writing a byte.
#[derive(Clone)]
pub(crate) struct Cut;

impl IntoResponse for Cut {
    fn into_response(self) -> Response {
        Extension(self).into_response()
    }
}

pub(crate) struct Port {
    listener: TcpListener,
    pub number: u16,
}

impl Port {
    /// Number 0 takes any free port.
    pub async fn bind(number: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, number)).await?;
        Ok(Self { number: listener.local_addr()?.port(), listener })
    }

    pub fn origin(&self) -> String {
        format!("http://127.0.0.1:{}", self.number)
    }

    pub fn serve(self, router: Router) -> Serving {
        AbortOnDropHandle::new(tokio::spawn(async move {
            let mut connections = JoinSet::new();
            loop {
                tokio::select! {
                    accepted = self.listener.accept() => if let Ok((stream, _)) = accepted {
                        connections.spawn(converse(stream, router.clone()));
                    },
                    Some(_) = connections.join_next() => {}
                }
            }
        }))
    }
}

async fn converse(stream: TcpStream, router: Router) -> hyper::Result<()> {
    stream.set_nodelay(true).ok();
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |request| {
        let answer = router.call(request);
        async move {
            let Ok(response) = answer.await;
            match response.extensions().get::<Cut>() {
                Some(Cut) => Err(io::Error::from(io::ErrorKind::ConnectionAborted)),
                None => Ok(response),
            }
        }
    });
    // With half-close allowed, a request is carried through after its client has gone, as on a real server.
    http1::Builder::new().half_close(true).serve_connection(TokioIo::new(stream), service).await
}
