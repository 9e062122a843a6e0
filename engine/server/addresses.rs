//! The addresses and names by which browsers reach the server.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::http::header::{self, HeaderMap};
use axum::http::uri::Authority;

use crate::Problem;

pub(super) struct Addresses {
    address: SocketAddr,
    /// From `--allow-host`.
    names: Vec<HostName>,
}

#[derive(PartialEq)]
struct HostName {
    name: String,
    port: Option<u16>,
}

impl HostName {
    /// From `name`, `name:port` or an origin.
    fn read(text: &str) -> Option<Self> {
        let authority: Authority = text.rsplit("://").next()?.trim_end_matches('/').parse().ok()?;
        Some(Self { name: authority.host().trim_matches(['[', ']']).to_lowercase(), port: authority.port_u16() })
    }
}

impl Addresses {
    pub fn new(address: SocketAddr, names: &[String]) -> Result<Self, Problem> {
        let read = |name: &String| {
            let problem = || Problem::new(format!("--allow-host `{name}` is not a host's name"));
            HostName::read(name).ok_or_else(|| problem().hint("write it like games.example or games.example:8443"))
        };
        Ok(Self { address, names: names.iter().map(read).collect::<Result<_, _>>()? })
    }

    /// For a browser on this machine.
    pub fn local_url(&self) -> String {
        let ip = if self.address.ip().is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { self.address.ip() };
        self.url_at(ip)
    }

    /// For browsers on other machines. A home network's addresses come first.
    pub fn network_urls(&self) -> Vec<String> {
        let own = self.address.ip();
        let mut ips = vec![own];
        if own.is_unspecified() {
            let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
            ips = interfaces.filter(|interface| !interface.is_link_local()).map(|interface| interface.ip()).collect();
            ips.retain(|ip| ip.is_ipv4() || own.is_ipv6());
        }
        ips.retain(|ip| !ip.is_loopback());
        ips.sort_by_key(|ip| match ip {
            IpAddr::V4(ip) if ip.octets().starts_with(&[192, 168]) => 0,
            IpAddr::V4(ip) if ip.octets()[0] == 10 => 1,
            IpAddr::V4(_) => 2,
            IpAddr::V6(_) => 3,
        });
        ips.into_iter().map(|ip| self.url_at(ip)).collect()
    }

    fn url_at(&self, ip: IpAddr) -> String {
        format!("http://{}/", SocketAddr::new(ip, self.address.port()))
    }

    /// Another site's page could otherwise drive this server, directly or by pointing its own name here.
    pub fn admits(&self, headers: &HeaderMap) -> bool {
        let site = |name| headers.get(name).map(|value| value.to_str().ok().and_then(HostName::read));
        let Some(Some(host)) = site(header::HOST) else { return false };
        let is_known = host.name == "localhost"
            || host.name.parse::<IpAddr>().is_ok()
            || self.names.iter().any(|allowed| allowed.name == host.name);
        is_known && site(header::ORIGIN).is_none_or(|origin| origin.is_some_and(|origin| self.is_own(&origin, &host)))
    }

    fn is_own(&self, origin: &HostName, host: &HostName) -> bool {
        let mut allowed = self.names.iter().filter(|allowed| allowed.name == origin.name);
        // A proxy may leave its own port out of `Host`.
        let is_proxied = host.port.is_none() && origin.name == host.name;
        origin == host || allowed.any(|allowed| allowed.port == origin.port || is_proxied && allowed.port.is_none())
    }
}
