// gRPC's standard health service.
#pragma once

#include "grpc/health/v1/health_service.grpc.pb.h"
#include "server/api/health.h"
#include "server/api/message_source.h"
#include "server/support/fair_places.h"
#include "server/support/proxies.h"

namespace botarena::server {

class HealthService final
    : public grpc::health::v1::Health::WithRawMethod_Watch<
          grpc::health::v1::Health::Service> {
 public:
  HealthService(Store& store, const Proxies& proxies)
      : monitor_(store), proxies_(proxies) {}

  grpc::Status Check(grpc::ServerContext* context,
                     const grpc::health::v1::HealthCheckRequest* request,
                     grpc::health::v1::HealthCheckResponse* response) override;
  std::unique_ptr<MessageSource> OpenWatch(
      const grpc::ServerContext& context,
      const grpc::health::v1::HealthCheckRequest& request);

  // From now on it says NOT_SERVING.
  void Stop() { monitor_.Stop(); }

 private:
  HealthMonitor monitor_;
  const Proxies& proxies_;
  FairPlaces watchers_{1024, "watchers of its health"};
};

}  // namespace botarena::server
