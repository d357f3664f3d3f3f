#include "server/rpc/health_service.h"

#include <utility>

#include "botarena/v1/admin_service.grpc.pb.h"
#include "server/rpc/grpc_support.h"

namespace botarena::server {
namespace {

using grpc::health::v1::HealthCheckRequest;
using grpc::health::v1::HealthCheckResponse;

HealthCheckResponse::ServingStatus HealthOf(const std::string& service,
                                            const HealthMonitor& monitor) {
  if (!service.empty() && service != v1::Arena::service_full_name() &&
      service != v1::Admin::service_full_name()) {
    return HealthCheckResponse::SERVICE_UNKNOWN;
  }
  return monitor.IsServing() ? HealthCheckResponse::SERVING
                             : HealthCheckResponse::NOT_SERVING;
}

// Gives the status at once, and then whenever it changes.
class HealthMessages final : public MessageSource {
 public:
  HealthMessages(const HealthMonitor& monitor, std::string service,
                 FairPlaces& places, const Claimant& claimant)
      : monitor_(monitor),
        service_(std::move(service)),
        places_(places),
        place_(places.Take(claimant).value_or(nullptr)) {}

  Update Next() override {
    if (HasLostItsPlace()) return {.end = places_.refusal()};
    const auto status = HealthOf(service_, monitor_);
    if (status == told_.status()) return {};
    told_.set_status(status);
    return {.message = told_.SerializeAsString()};
  }

  std::string Heartbeat() const override { return told_.SerializeAsString(); }

  bool HasLostItsPlace() const override {
    return place_ == nullptr || place_->lost();
  }

 private:
  const HealthMonitor& monitor_;
  const std::string service_;
  const FairPlaces& places_;
  // Null if there was none to be had.
  const std::shared_ptr<const FairPlaces::Place> place_;
  HealthCheckResponse told_;
};

}  // namespace

grpc::Status HealthService::Check(grpc::ServerContext* /*context*/,
                                  const HealthCheckRequest* request,
                                  HealthCheckResponse* response) {
  const auto status = HealthOf(request->service(), monitor_);
  if (status == HealthCheckResponse::SERVICE_UNKNOWN) {
    return {grpc::StatusCode::NOT_FOUND, "there is no such service"};
  }
  response->set_status(status);
  return grpc::Status::OK;
}

std::unique_ptr<MessageSource> HealthService::OpenWatch(
    const grpc::ServerContext& context, const HealthCheckRequest& request) {
  return std::make_unique<HealthMessages>(
      monitor_, request.service(), watchers_, ClaimantOf(context, proxies_));
}

}  // namespace botarena::server
